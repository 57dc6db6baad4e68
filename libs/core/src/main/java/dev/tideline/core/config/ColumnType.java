package dev.tideline.core.config;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.tideline.core.Word;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A column's type. Only a decimal has a precision and a scale. */
public record ColumnType(Kind kind, int precision, int scale) {
    public static final int GREATEST_PRECISION = 38;
    public static final ColumnType TEXT = plain(Kind.TEXT);
    public static final ColumnType BIGINT = plain(Kind.BIGINT);
    public static final ColumnType NUMBER = plain(Kind.NUMBER);
    public static final ColumnType DATE = plain(Kind.DATE);
    public static final ColumnType TIMESTAMP = plain(Kind.TIMESTAMP);

    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,2}),(\\d{1,2})\\)");

    public enum Kind implements Word {
        TEXT,
        BIGINT,
        DECIMAL,
        /** A decimal of unknown precision. */
        NUMBER,
        DATE,
        /** In UTC. */
        TIMESTAMP
    }

    public static ColumnType decimal(int precision, int scale) {
        if (precision < 1 || precision > GREATEST_PRECISION || scale < 0 || scale > precision) {
            throw new IllegalArgumentException("a decimal has 1 to 38 digits, and no more of them after the point");
        }
        return new ColumnType(Kind.DECIMAL, precision, scale);
    }

    /** @throws IllegalArgumentException with a message for users */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static ColumnType parse(String text) {
        String spelling = text.toLowerCase(Locale.ROOT).replace(" ", "");
        Matcher decimal = DECIMAL.matcher(spelling);
        if (decimal.matches()) {
            return decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return Stream.of(TEXT, BIGINT, NUMBER, DATE, TIMESTAMP)
                .filter(type -> type.toString().equals(spelling))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the types are text, bigint, decimal(p,s), number, date and timestamp"));
    }

    private static ColumnType plain(Kind kind) {
        return new ColumnType(kind, 0, 0);
    }

    @JsonValue
    @Override
    public String toString() {
        return kind == Kind.DECIMAL ? "decimal(" + precision + "," + scale + ")" : kind.word();
    }
}
