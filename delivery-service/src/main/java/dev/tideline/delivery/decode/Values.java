package dev.tideline.delivery.decode;

import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.table.Widening;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides exactly whether a text fits a type. DuckDB's own casts round and cut without a word. */
final class Values {
    /** The exponent and the length are bounded, so that no value takes long or fills the memory. */
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,200}(\\.\\d{0,200})?|\\.\\d{1,200})([eE][+-]?\\d{1,3})?");

    private static final Pattern TIME = Pattern.compile("(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)"
            + "(?:[ T](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{0,9}))?)? ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");
    private static final LocalDateTime LAST_MICROSECOND = LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_000);

    sealed interface Fit {}

    /** @param plain spelt so that DuckDB reads it exactly; empty for NULL */
    record Fits(String plain, boolean rounded) implements Fit {}

    /** A good number with too many digits before the point. */
    record TooLarge() implements Fit {}

    record Misfit() implements Fit {}

    private Values() {}

    static Fit fit(String text, ColumnType type) {
        String value = text.strip();
        if (value.isEmpty()) {
            return new Fits("", false);
        }
        if (Widening.isNumeric(type)) {
            return NUMBER.matcher(value).matches() ? fitNumber(new BigDecimal(value), type) : new Misfit();
        }
        LocalDateTime time = parseTime(value);
        if (time == null) {
            return new Misfit();
        }
        if (type.equals(ColumnType.DATE)) {
            return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? new Fits(time.toLocalDate().toString(), false)
                    : new Misfit();
        }
        LocalDateTime rounded = time.plusNanos(500).truncatedTo(ChronoUnit.MICROS);
        rounded = rounded.isAfter(LAST_MICROSECOND) ? LAST_MICROSECOND : rounded;
        return new Fits(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(rounded), !rounded.equals(time));
    }

    /** A type that holds the value whole, and as far as possible all that the present type holds. */
    static ColumnType typeThatFits(String text, ColumnType present) {
        String value = text.strip();
        if (Widening.isNumeric(present) && NUMBER.matcher(value).matches()) {
            BigDecimal number = new BigDecimal(value).stripTrailingZeros();
            int whole = Math.max(0, number.precision() - number.scale());
            int scale = Math.max(0, number.scale());
            if (whole + scale <= ColumnType.GREATEST_PRECISION) {
                ColumnType least = ColumnType.decimal(Math.max(1, whole + scale), scale);
                return Widening.common(present, least)
                        .map(Widening::asDecimal)
                        .map(common -> common.equals(Widening.asDecimal(present))
                                ? ColumnType.decimal(Math.min(38, common.precision() + 1), common.scale())
                                : common)
                        .orElse(least);
            }
        }
        boolean isTimestamp = present.equals(ColumnType.DATE) && fit(value, ColumnType.TIMESTAMP) instanceof Fits;
        return isTimestamp ? ColumnType.TIMESTAMP : ColumnType.TEXT;
    }

    private static Fit fitNumber(BigDecimal number, ColumnType type) {
        BigDecimal rounded = number.setScale(Widening.asDecimal(type).scale(), RoundingMode.HALF_UP);
        boolean fits = type.equals(ColumnType.BIGINT)
                ? rounded.unscaledValue().bitLength() < Long.SIZE
                : rounded.precision() <= Widening.asDecimal(type).precision();
        return fits ? new Fits(rounded.toPlainString(), rounded.compareTo(number) != 0) : new TooLarge();
    }

    private static @Nullable LocalDateTime parseTime(String value) {
        Matcher parts = TIME.matcher(value);
        if (!parts.matches()) {
            return null;
        }
        int nanos = parts.group(7) == null ? 0 : Integer.parseInt((parts.group(7) + "000000000").substring(0, 9));
        try {
            LocalDateTime time = LocalDateTime.of(
                    part(parts, 1),
                    part(parts, 2),
                    part(parts, 3),
                    part(parts, 4),
                    part(parts, 5),
                    part(parts, 6),
                    nanos);
            if (parts.group(8) != null) {
                time = time.minusSeconds(ZoneOffset.of(parts.group(8)).getTotalSeconds());
            }
            return time.getYear() >= 1 && time.getYear() <= 9999 ? time : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static int part(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }
}
