package dev.tideline.delivery.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tideline.core.Json;
import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.decode.ParquetFile;
import dev.tideline.delivery.delta.log.Action.Metadata;
import dev.tideline.delivery.table.Columns;
import dev.tideline.delivery.table.TableSchema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table's schema as Delta has it.
 *
 * @param source the columns that come from the source
 */
record Fields(List<Field> source, List<Field> key) {
    /** The column that names a row's file. No table's column has a space in its name. */
    static final String FILE = "\"in file\"";

    /** The column that numbers a row in its file. */
    static final String ROW = "file_row_number";

    private static final List<Field> SYSTEM = List.of(
            new Field(Columns.DELETED, Columns.DELETED, null),
            new Field(Columns.SYNCED_AT, Columns.SYNCED_AT, ColumnType.TIMESTAMP),
            new Field(Columns.BATCH, Columns.BATCH, ColumnType.BIGINT),
            new Field(Columns.RESCUED, Columns.RESCUED, ColumnType.TEXT));

    /** Columns are only ever appended, so each keeps its name when a later one would have had the same. */
    static Fields of(TableSchema schema) {
        Set<String> taken = new HashSet<>(Columns.SYSTEM);
        Map<String, Field> fields = new LinkedHashMap<>();
        schema.types().forEach((column, type) -> {
            String name = Columns.parquetName(column);
            for (int number = 2; !taken.add(name); number++) {
                name = Columns.parquetName(column) + "_" + number;
            }
            fields.put(column, new Field(column, name, type));
        });
        return new Fields(
                List.copyOf(fields.values()),
                schema.key().stream().map(fields::get).toList());
    }

    List<Field> all() {
        return Stream.concat(source.stream(), SYSTEM.stream()).toList();
    }

    /** Matches a row in the table's columns with one of a decoded batch. NULL equals NULL. */
    String matchesIncoming(String stored, String incoming) {
        return matches(stored, incoming, field -> true);
    }

    /** The same for rows of these files. DuckDB pushes only a plain {@code =} down into its scan of the stored rows. */
    String matchesIncoming(String stored, String incoming, List<ParquetFile> files) {
        return matches(
                stored,
                incoming,
                field -> files.stream()
                        .map(file -> file.statistics().get(Columns.parquetName(field.source())))
                        .anyMatch(statistics -> statistics == null || statistics.nulls() > 0));
    }

    private String matches(String stored, String incoming, Predicate<Field> mayBeNull) {
        return key.stream()
                .map(field -> stored + "." + field.sql() + (mayBeNull.test(field) ? " IS NOT DISTINCT FROM " : " = ")
                        + incoming + "." + field.incomingSql())
                .collect(Collectors.joining(" AND "));
    }

    /** Whether the table has each of these columns, in the same type. */
    boolean areIn(Metadata table) {
        return declared(table)
                        .keySet()
                        .containsAll(all().stream().map(Field::name).toList())
                && !retype(table);
    }

    /** Whether the table's files hold a column in another type. Readers of a plain table cannot convert it. */
    boolean retype(Metadata table) {
        Map<String, JsonNode> declared = declared(table);
        return all().stream().anyMatch(field -> {
            JsonNode old = declared.get(field.name());
            return old != null && !old.path("type").asText().equals(field.deltaType());
        });
    }

    /** Keeps the comments that users gave to columns and, unless all rows are replaced, the empty columns that they added. */
    String schemaString(Metadata before, boolean replaced) {
        Map<String, JsonNode> declared = declared(before);
        ObjectNode schema = Json.MAPPER.createObjectNode().put("type", "struct");
        ArrayNode fields = schema.putArray("fields");
        for (Field field : all()) {
            JsonNode old = declared.remove(field.name());
            fields.addObject()
                    .put("name", field.name())
                    .put("type", field.deltaType())
                    .put("nullable", true)
                    .set(
                            "metadata",
                            old != null && old.has("metadata") ? old.get("metadata") : Json.MAPPER.createObjectNode());
        }
        if (!replaced) {
            fields.addAll(declared.values());
        }
        return Json.write(schema);
    }

    private static Map<String, JsonNode> declared(Metadata table) {
        Map<String, JsonNode> fields = new LinkedHashMap<>();
        for (JsonNode field : Json.read(table.schemaString(), JsonNode.class).path("fields")) {
            fields.put(field.path("name").asText().toLowerCase(Locale.ROOT), field);
        }
        return fields;
    }
}
