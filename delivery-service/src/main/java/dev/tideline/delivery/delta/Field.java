package dev.tideline.delivery.delta;

import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.decode.DuckDb;
import dev.tideline.delivery.table.Sql;
import dev.tideline.delivery.table.Widening;
import org.jspecify.annotations.Nullable;

/**
 * A column of a Delta table.
 *
 * @param source its name at the source
 * @param name its name in Delta and Parquet
 * @param type absent for the one boolean, {@code _deleted}
 */
record Field(String source, String name, @Nullable ColumnType type) {
    String sql() {
        return Sql.name(name);
    }

    /** Its name in a decoded batch. */
    String incomingSql() {
        return DuckDb.column(source);
    }

    String duckType() {
        return type == null ? "BOOLEAN" : DuckDb.type(type);
    }

    String deltaType() {
        if (type == null) {
            return "boolean";
        }
        return switch (type.kind()) {
            case TEXT -> "string";
            case BIGINT -> "long";
            case DECIMAL, NUMBER -> Widening.asDecimal(type).toString();
            case DATE -> "date";
            case TIMESTAMP -> "timestamp";
        };
    }
}
