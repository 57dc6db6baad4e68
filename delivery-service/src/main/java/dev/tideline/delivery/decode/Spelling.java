package dev.tideline.delivery.decode;

import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.table.Widening;
import java.time.Month;
import java.time.Year;

/**
 * Recognises, without allocating, the values that DuckDB reads exactly as they are spelt. It may say no to a good
 * value: {@link Values} then has the last word.
 */
final class Spelling {
    private static final int DATE_LENGTH = "2026-03-02".length();
    private static final int SECONDS_LENGTH = "2026-03-02 04:00:01".length();
    private static final int MICROS_LENGTH = "2026-03-02 04:00:01.123456".length();

    private final ColumnType.Kind kind;
    private final int wholeDigits;
    private final int scale;

    Spelling(ColumnType type) {
        kind = type.kind();
        wholeDigits = kind == ColumnType.Kind.BIGINT ? 18 : Widening.wholeDigits(type);
        scale = Widening.asDecimal(type).scale();
    }

    boolean isPlain(byte[] bytes, int start, int end) {
        if (start == end) {
            return true;
        }
        return switch (kind) {
            case TEXT -> true;
            case BIGINT, DECIMAL, NUMBER -> isNumber(bytes, start, end);
            case DATE -> end - start == DATE_LENGTH && isDate(bytes, start);
            case TIMESTAMP -> isTimestamp(bytes, start, end);
        };
    }

    private boolean isNumber(byte[] bytes, int start, int end) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int point = skipDigits(bytes, first, end);
        if (point - first > wholeDigits) {
            return false;
        }
        if (point == end) {
            return point > first;
        }
        int fraction = end - point - 1;
        return bytes[point] == '.' && fraction > 0 && fraction <= scale && skipDigits(bytes, point + 1, end) == end;
    }

    private static boolean isTimestamp(byte[] bytes, int start, int end) {
        int length = end - start;
        if (length < SECONDS_LENGTH || length > MICROS_LENGTH || !isDate(bytes, start)) {
            return length == DATE_LENGTH && isDate(bytes, start);
        }
        int fraction = start + SECONDS_LENGTH;
        return (bytes[start + 10] == ' ' || bytes[start + 10] == 'T')
                && pair(bytes, start + 11) < 24
                && bytes[start + 13] == ':'
                && pair(bytes, start + 14) < 60
                && bytes[start + 16] == ':'
                && pair(bytes, start + 17) < 60
                && (fraction == end
                        || (bytes[fraction] == '.'
                                && fraction + 1 < end
                                && skipDigits(bytes, fraction + 1, end) == end));
    }

    private static boolean isDate(byte[] bytes, int at) {
        int year = pair(bytes, at) * 100 + pair(bytes, at + 2);
        int month = pair(bytes, at + 5);
        int day = pair(bytes, at + 8);
        return bytes[at + 4] == '-'
                && bytes[at + 7] == '-'
                && year >= 1
                && year <= 9999
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    }

    /** Two digits as a number, or one too great for any part of a date. */
    private static int pair(byte[] bytes, int at) {
        return isDigit(bytes[at]) && isDigit(bytes[at + 1]) ? (bytes[at] - '0') * 10 + bytes[at + 1] - '0' : 10_000;
    }

    private static int skipDigits(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }
}
