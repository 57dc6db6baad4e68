package dev.tideline.delivery.postgres;

import dev.tideline.core.Json;
import dev.tideline.core.batch.Manifest;
import dev.tideline.core.batch.Manifest.Column;
import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.table.Columns;
import dev.tideline.delivery.table.Sql;
import dev.tideline.delivery.table.TableSchema;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Where a table's columns lie in PostgreSQL.
 *
 * @param overflow the columns that a row has no room for, which lie together in the JSON column {@code _more}
 */
record Layout(TableSchema schema, Set<String> overflow) {
    static final String MORE = "_more";

    /** A row must fit a page of 8,160 bytes, in which any value may take 24 even after long ones are moved out. */
    private static final int MOST_COLUMNS = 320;

    /** @param favoured columns that get a place before the others, as the key does */
    static Layout fresh(TableSchema schema, Collection<String> favoured) {
        Set<String> ranked = new LinkedHashSet<>(schema.key());
        ranked.addAll(favoured);
        ranked.retainAll(Set.copyOf(schema.names()));
        ranked.addAll(schema.names());
        return new Layout(schema, ranked.stream().skip(MOST_COLUMNS).collect(Collectors.toSet()));
    }

    /** Stored columns stay where they are. */
    Layout grownTo(TableSchema next) {
        return fresh(next, inline().stream().map(Column::name).toList());
    }

    Layout keyOnly() {
        List<Column> columns = schema.columns().stream()
                .filter(column -> schema.key().contains(column.name()))
                .toList();
        return new Layout(new TableSchema(columns, schema.key()), Set.of());
    }

    List<Column> inline() {
        return schema.columns().stream()
                .filter(column -> !overflow.contains(column.name()))
                .toList();
    }

    /** Each column of the table in PostgreSQL, with its type as {@code format_type} spells it. */
    Map<String, String> physical() {
        Map<String, String> columns = new LinkedHashMap<>();
        inline().forEach(column -> columns.put(Names.fit(column.name()), type(column.type())));
        if (!overflow.isEmpty()) {
            columns.put(MORE, "jsonb");
        }
        columns.put(Columns.DELETED, "boolean");
        columns.put(Columns.SYNCED_AT, type(ColumnType.TIMESTAMP));
        columns.put(Columns.BATCH, "bigint");
        columns.put(Columns.RESCUED, "jsonb");
        return columns;
    }

    String definition() {
        return Sql.list(physical().entrySet(), column -> Sql.name(column.getKey()) + " " + column.getValue());
    }

    String columnList() {
        return Sql.list(physical().keySet(), Sql::name);
    }

    /** The expressions, by physical column, that turn the row {@code t} into a deleted one with these columns at 0. */
    Map<String, String> deleted(List<String> zeroed, Manifest proof) {
        Map<String, String> values = new LinkedHashMap<>();
        values.put(Columns.DELETED, "true");
        values.put(Columns.SYNCED_AT, Sql.time(proof.endedAt()));
        values.put(Columns.BATCH, String.valueOf(proof.batch().number()));
        Map<String, Object> zeroedInMore = new LinkedHashMap<>();
        Map<String, ColumnType> types = schema.types();
        for (String column : zeroed) {
            if (overflow.contains(column)) {
                zeroedInMore.put(column, ColumnType.TEXT.equals(types.get(column)) ? "0" : 0);
            } else if (types.containsKey(column)) {
                values.put(Names.fit(column), "'0'::" + type(types.get(column)));
            }
        }
        if (!zeroedInMore.isEmpty()) {
            values.put(MORE, "coalesce(t._more, '{}') || " + Sql.text(Json.write(zeroedInMore)) + "::jsonb");
        }
        if (!zeroed.isEmpty()) {
            values.put(Columns.RESCUED, "nullif(t._rescued - " + array(zeroed) + ", '{}')");
        }
        return values;
    }

    /** The JSON column of the incoming row {@code i}, with what the stored row {@code t} has for the kept columns. */
    static String overlaid(String jsonColumn, Collection<String> kept) {
        return kept.isEmpty()
                ? "i." + jsonColumn
                : "nullif(coalesce((SELECT jsonb_object_agg(e.key, e.value) FROM jsonb_each(t." + jsonColumn
                        + ") e WHERE e.key = ANY (" + array(kept) + ")), '{}') || coalesce(i." + jsonColumn
                        + ", '{}'), '{}')";
    }

    /**
     * Whether two rows have the same key. Arrays treat NULLs as equal and, unlike IS NOT DISTINCT FROM, can be joined
     * by hash. Where one side has no NULL, plain equality says the same and can use the index.
     */
    String sameKey(String one, String other, Predicate<String> mayBeNull) {
        return schema.key().stream()
                .map(key -> (mayBeNull.test(key) ? "ARRAY[%2$s.%1$s] = ARRAY[%3$s.%1$s]" : "%2$s.%1$s = %3$s.%1$s")
                        .formatted(Names.column(key), one, other))
                .collect(Collectors.joining(" AND "));
    }

    private static String array(Collection<String> names) {
        return "ARRAY[" + Sql.list(names, Sql::text) + "]::text[]";
    }

    private static String type(ColumnType type) {
        return switch (type.kind()) {
            case TEXT -> "text";
            case BIGINT -> "bigint";
            case DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
            case NUMBER -> "numeric";
            case DATE -> "date";
            case TIMESTAMP -> "timestamp with time zone";
        };
    }
}
