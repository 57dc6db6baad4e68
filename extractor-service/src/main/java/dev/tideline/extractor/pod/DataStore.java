package dev.tideline.extractor.pod;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tideline.core.config.ColumnType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** A PVO, as the pod describes it. */
public record DataStore(String name, List<Attribute> attributes) {
    /**
     * @param name in Fusion's letter case
     * @param selected whether a job that names no columns extracts it
     */
    public record Attribute(String name, ColumnType type, boolean key, boolean lastUpdate, boolean selected) {
        public String column() {
            return name.toLowerCase(Locale.ROOT);
        }
    }

    static DataStore of(String name, JsonNode json) {
        return new DataStore(
                name,
                json.path("columns")
                        .valueStream()
                        .map(column -> new Attribute(
                                column.path("name").asText(),
                                typeOf(column),
                                column.path("isPrimaryKey").asBoolean(),
                                column.path("isLastUpdateDate").asBoolean(),
                                column.path("isPopulate").asBoolean(true)))
                        .toList());
    }

    public Optional<Attribute> find(String column) {
        return attributes.stream()
                .filter(attribute -> attribute.name().equalsIgnoreCase(column))
                .findFirst();
    }

    public List<Attribute> those(Predicate<Attribute> which) {
        return attributes.stream().filter(which).toList();
    }

    private static ColumnType typeOf(JsonNode column) {
        return switch (column.path("dataType").asText("").toUpperCase(Locale.ROOT)) {
            case "TIMESTAMP", "DATETIME" -> ColumnType.TIMESTAMP;
            case "DATE" -> ColumnType.DATE;
            case "NUMERIC", "NUMBER", "DECIMAL" ->
                numeric(column.path("precision").asInt(), column.path("scale").asInt(-1));
            case "INTEGER", "BIGINT", "SMALLINT", "DOUBLE", "FLOAT" -> ColumnType.NUMBER;
            default -> ColumnType.TEXT;
        };
    }

    /** A precision of 38, or a scale of -127, is Fusion's way of not knowing: 38 and 30 would not hold an id. */
    private static ColumnType numeric(int precision, int scale) {
        if (precision < 1 || precision >= ColumnType.GREATEST_PRECISION || scale < 0 || scale > precision) {
            return ColumnType.NUMBER;
        }
        return scale == 0 && precision <= 18 ? ColumnType.BIGINT : ColumnType.decimal(precision, scale);
    }
}
