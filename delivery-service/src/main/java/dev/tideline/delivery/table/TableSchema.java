package dev.tideline.delivery.table;

import dev.tideline.core.batch.Manifest.Column;
import dev.tideline.core.config.ColumnType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The source's columns, without {@link Columns#SYSTEM}.
 *
 * @param key empty for a table without one
 */
public record TableSchema(List<Column> columns, List<String> key) {
    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** By name, in column order. */
    public Map<String, ColumnType> types() {
        Map<String, ColumnType> types = new LinkedHashMap<>();
        columns.forEach(column -> types.put(column.name(), column.type()));
        return types;
    }
}
