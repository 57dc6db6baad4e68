package dev.tideline.delivery.delta;

import dev.tideline.delivery.decode.TestBatch;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows at the edges of each type, where statistics go wrong. */
final class EveryType {
    static final List<String> COLUMNS = List.of("id", "name", "whole", "exact", "tiny", "rate", "day", "time");

    private static final String DIGITS = "9".repeat(37);

    static final List<List<Object>> ROWS = List.of(
            row(
                    1,
                    "a".repeat(40) + "z",
                    Long.MIN_VALUE,
                    "-" + DIGITS + "9",
                    "-0.99",
                    "-0.000000000000000001",
                    "0001-01-01",
                    "0001-01-01T00:00:00.000001Z"),
            row(
                    2,
                    "я".repeat(700),
                    -1,
                    DIGITS + "7",
                    "0.00",
                    "0.000000150000000000",
                    "1582-10-10",
                    "1969-12-31T23:59:59.999999Z"),
            row(
                    3,
                    "a".repeat(31) + "😀😀",
                    (1L << 53) + 1,
                    DIGITS + "8",
                    "0.50",
                    "300000000000001.000000000000000000",
                    "2026-02-28",
                    "2026-02-28T10:00:00Z"),
            row(
                    4,
                    "\uDBFF\uDFFF".repeat(40),
                    (1L << 53) + 2,
                    "0",
                    "0.51",
                    "99999999999999999999.999999999999999998",
                    "4712-12-31",
                    "4712-12-31T23:59:59.000999Z"),
            row(
                    5,
                    "\uD7FF".repeat(40) + "'\"",
                    Long.MAX_VALUE,
                    DIGITS + "9",
                    "0.99",
                    "99999999999999999999.999999999999999999",
                    "9999-12-31",
                    "9999-12-31T23:59:59.999999Z"));

    private EveryType() {}

    static TestBatch in(TestBatch batch, List<List<Object>> rows) {
        Stream<String> lines = rows.stream()
                .map(row -> row.stream()
                        .map(value -> '"' + text(value).replace("\"", "\"\"") + '"')
                        .collect(Collectors.joining(",")));
        return batch.csv(Stream.concat(Stream.of(String.join(",", COLUMNS)), lines)
                        .toArray(String[]::new))
                .type("id", "bigint")
                .type("whole", "bigint")
                .type("exact", "decimal(38,0)")
                .type("tiny", "decimal(2,2)")
                .type("rate", "number")
                .type("day", "date")
                .type("time", "timestamp");
    }

    static String text(Object value) {
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    private static List<Object> row(
            long id, String name, long whole, String exact, String tiny, String rate, String day, String time) {
        return List.of(
                id,
                name,
                whole,
                new BigDecimal(exact),
                new BigDecimal(tiny),
                new BigDecimal(rate),
                LocalDate.parse(day),
                Instant.parse(time));
    }
}
