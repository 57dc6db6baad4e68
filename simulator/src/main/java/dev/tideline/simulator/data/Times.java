package dev.tideline.simulator.data;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Times as a store holds them: {@code 2026-03-02 04:00:01.123456}, in UTC. */
public final class Times {
    private static final String MIDNIGHT = "0000-00-00 00:00:00.000000000";

    private Times() {}

    /** Written by hand because a formatter would take most of the time of a large extract. */
    public static String text(Instant instant) {
        var time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        var text = new StringBuilder(26).append(time.toLocalDate());
        append(text, ' ', time.getHour(), 10);
        append(text, ':', time.getMinute(), 10);
        append(text, ':', time.getSecond(), 10);
        append(text, '.', time.get(ChronoField.MICRO_OF_SECOND), 100_000);
        return text.toString();
    }

    /** A date or time filled up to nine fraction digits, so that the order of texts is the order of times. */
    public static String padded(String time) {
        return time.length() >= MIDNIGHT.length() ? time : time + MIDNIGHT.substring(time.length());
    }

    private static void append(StringBuilder text, char separator, int value, int firstPlace) {
        text.append(separator);
        for (int place = firstPlace; place > 0; place /= 10) {
            text.append((char) ('0' + value / place % 10));
        }
    }
}
