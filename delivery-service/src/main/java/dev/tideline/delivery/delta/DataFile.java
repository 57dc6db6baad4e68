package dev.tideline.delivery.delta;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tideline.core.Json;
import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.delta.log.Action.AddFile;
import dev.tideline.delivery.table.Sql;
import dev.tideline.delivery.table.Widening;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One of a table's files, and what its statistics say. Another engine's may be missing, rounded or cut. */
record DataFile(AddFile add, JsonNode stats) {
    private static final int DIGITS_OF_A_DOUBLE = 17;
    private static final BigDecimal ERROR_OF_A_DOUBLE = new BigDecimal("1e-15");

    /** The length at which Spark cuts text. */
    private static final int CUT_TEXT = 32;

    static DataFile of(AddFile add) {
        try {
            return new DataFile(
                    add,
                    Json.MAPPER
                            .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                            .readTree(Objects.requireNonNullElse(add.stats(), "{}")));
        } catch (JsonProcessingException e) {
            return new DataFile(add, MissingNode.getInstance());
        }
    }

    /** Orders files by the least value that they hold in a column. */
    static Comparator<DataFile> byLeast(Field field) {
        Function<DataFile, JsonNode> least =
                file -> file.stats.path("minValues").path(field.name());
        return Comparator.comparing(
                least, Comparator.comparing(JsonNode::decimalValue).thenComparing(node -> node.asText()));
    }

    OptionalLong rows() {
        JsonNode rows = stats.path("numRecords");
        return rows.isNumber() ? OptionalLong.of(rows.asLong()) : OptionalLong.empty();
    }

    /** SQL that is true for each key of a decoded batch that this file can hold. */
    String canHold(List<Field> key) {
        return key.stream().map(this::canHold).collect(Collectors.joining(" AND "));
    }

    private String canHold(Field field) {
        String value = field.incomingSql();
        JsonNode nulls = stats.path("nullCount").path(field.name());
        if (nulls.isNumber() && rows().equals(OptionalLong.of(nulls.asLong()))) {
            return value + " IS NULL";
        }
        String range = value + " IS NOT NULL"
                + bound(field, false)
                        .map(least -> " AND " + value + " >= " + least)
                        .orElse("")
                + bound(field, true)
                        .map(greatest -> " AND " + value + " <= " + greatest)
                        .orElse("");
        return nulls.isNumber() && nulls.asLong() == 0 ? range : "(" + range + " OR " + value + " IS NULL)";
    }

    private Optional<String> bound(Field field, boolean upper) {
        JsonNode bound = stats.path(upper ? "maxValues" : "minValues").path(field.name());
        ColumnType type = Objects.requireNonNull(field.type());
        if (Widening.isNumeric(type) ? !bound.isNumber() : !bound.isTextual()) {
            return Optional.empty();
        }
        Optional<String> value = switch (type.kind()) {
            case BIGINT -> Optional.of(bound.decimalValue().toPlainString());
            case DECIMAL, NUMBER -> decimal(bound.decimalValue(), Widening.asDecimal(type), upper);
            case TEXT -> text(bound.asText(), upper);
            case DATE -> Optional.of(bound.asText()).filter(date -> date.matches("\\d{4}-\\d\\d-\\d\\d"));
            case TIMESTAMP -> timestamp(bound.asText(), upper);
        };
        return value.map(text -> Sql.text(text) + "::" + field.duckType());
    }

    /** Some writers pass decimals through a double. */
    private static Optional<String> decimal(BigDecimal bound, ColumnType type, boolean upper) {
        BigDecimal error = bound.stripTrailingZeros().precision() > DIGITS_OF_A_DOUBLE
                ? BigDecimal.ZERO
                : bound.abs().multiply(ERROR_OF_A_DOUBLE);
        BigDecimal loose = upper
                ? bound.add(error).setScale(type.scale(), RoundingMode.FLOOR)
                : bound.subtract(error).setScale(type.scale(), RoundingMode.CEILING);
        return loose.precision() > type.precision() ? Optional.empty() : Optional.of(loose.toPlainString());
    }

    /** Spark ends a cut maximum in a high character, which has not always been the highest. */
    private static Optional<String> text(String bound, boolean upper) {
        if (bound.indexOf('\0') >= 0 || !StandardCharsets.UTF_8.newEncoder().canEncode(bound)) {
            return Optional.empty();
        }
        boolean cut = upper && bound.length() >= CUT_TEXT && (bound.endsWith("\uFFFD") || bound.endsWith("\u007F"));
        return cut ? TextBounds.above(bound.substring(0, bound.length() - 1)) : Optional.of(bound);
    }

    /** Spark drops microseconds. */
    private static Optional<String> timestamp(String bound, boolean upper) {
        try {
            Instant loose = OffsetDateTime.parse(bound).toInstant().plusMillis(upper ? 1 : -1);
            return Optional.of(loose.toString()).filter(time -> time.matches("(?!0000)\\d{4}-.*"));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
