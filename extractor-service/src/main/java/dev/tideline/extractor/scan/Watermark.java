package dev.tideline.extractor.scan;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The greatest value of a watermark column: a time in ISO order, or a number. Other values are passed over. */
public final class Watermark {
    private static final int LONGEST = 64;
    private static final int DATE_LENGTH = "2026-03-02".length();

    private final byte[] time = new byte[LONGEST];
    private int timeLength;
    private @Nullable BigDecimal number;

    public static @Nullable String greater(@Nullable String one, @Nullable String other) {
        var greatest = new Watermark();
        Stream.of(one, other).filter(Objects::nonNull).forEach(greatest::offer);
        return greatest.value();
    }

    /** The value as an instant, if it is a date or a time. One without a zone is in UTC. */
    public static Optional<Instant> instant(String value) {
        String iso = value.length() == DATE_LENGTH ? value + "T00:00" : value.replace(' ', 'T');
        try {
            return Optional.of(
                    DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(iso, Instant::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    void offer(String value) {
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        offer(bytes, 0, bytes.length);
    }

    /** Runs once for each row, so a time is compared as bytes and never parsed. */
    void offer(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length == 0 || length > LONGEST) {
            return;
        }
        if (length >= DATE_LENGTH && bytes[from + 4] == '-' && bytes[from + 7] == '-') {
            if (Arrays.compare(bytes, from, to, time, 0, timeLength) > 0) {
                System.arraycopy(bytes, from, time, 0, length);
                timeLength = length;
            }
        } else if (isNumeral(bytes, from, to)) {
            offerNumber(new String(bytes, from, length, StandardCharsets.US_ASCII));
        }
    }

    @Nullable
    String value() {
        if (timeLength > 0) {
            return new String(time, 0, timeLength, StandardCharsets.UTF_8).replace('T', ' ');
        }
        return number == null ? null : number.toPlainString();
    }

    private void offerNumber(String text) {
        try {
            var value = new BigDecimal(text);
            if (Math.abs(value.scale()) <= LONGEST && (number == null || value.compareTo(number) > 0)) {
                number = value;
            }
        } catch (NumberFormatException e) {
            // Decoding reports a value that misfits its column, with its row.
        }
    }

    private static boolean isNumeral(byte[] bytes, int from, int to) {
        for (int i = from; i < to; i++) {
            if ("0123456789.-+eE".indexOf(bytes[i]) < 0) {
                return false;
            }
        }
        return true;
    }
}
