package dev.tideline.delivery.destination.history;

import dev.tideline.core.config.ColumnType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * A value as it must be stored.
 *
 * @param value null for NULL
 * @param rescued the source's text if the value is rounded, or null
 */
record Cell(Object value, String rescued) {
    static final Cell NULL = new Cell(null, null);
    static final Cell ZERO = new Cell(BigDecimal.ZERO, null);

    static Cell of(String text, ColumnType type) {
        if (text.isEmpty()) {
            return NULL;
        }
        return switch (type.kind()) {
            case TEXT -> new Cell(text, null);
            case DATE -> new Cell(LocalDate.parse(text), null);
            case TIMESTAMP ->
                new Cell(Instant.parse(text.length() == 10 ? text + "T00:00:00Z" : text.replace(' ', 'T') + "Z"), null);
            case BIGINT, NUMBER -> new Cell(comparable(new BigDecimal(text)), null);
            case DECIMAL -> {
                BigDecimal exact = new BigDecimal(text);
                BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
                yield new Cell(comparable(rounded), rounded.compareTo(exact) == 0 ? null : text);
            }
        };
    }

    /** Numbers of equal value are equal, whatever their type and scale. */
    static Object comparable(Object value) {
        return value instanceof Number ? new BigDecimal(value.toString()).stripTrailingZeros() : value;
    }

    Cell widenedTo(ColumnType type) {
        return value instanceof LocalDate day && type.equals(ColumnType.TIMESTAMP)
                ? new Cell(day.atStartOfDay(ZoneOffset.UTC).toInstant(), null)
                : this;
    }
}
