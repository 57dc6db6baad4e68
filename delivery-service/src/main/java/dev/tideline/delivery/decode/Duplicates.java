package dev.tideline.delivery.decode;

import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.table.Sql;
import dev.tideline.delivery.table.TableSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Leaves one row per key: the newest by watermark, and of those the last. Only files with a loser are rewritten. */
final class Duplicates {
    private Duplicates() {}

    static List<ParquetFile> remove(
            Connection connection, List<ParquetFile> files, TableSchema schema, @Nullable String watermark)
            throws SQLException, IOException {
        if (schema.key().isEmpty() || files.isEmpty()) {
            return files;
        }
        String key = Sql.list(schema.key(), DuckDb::column);
        String repeated =
                "SELECT " + key + " FROM " + ParquetFile.relation(files) + " GROUP BY ALL HAVING count(*) > 1";
        if (DuckDb.count(connection, "SELECT count(*) FROM (" + repeated + ")") == 0) {
            return files;
        }
        findLosers(connection, files, schema, watermark);
        List<ParquetFile> kept = new ArrayList<>();
        for (int index = 0; index < files.size(); index++) {
            ParquetFile file = files.get(index);
            String losers = "SELECT position FROM losers WHERE part = " + index;
            long lost = DuckDb.count(connection, "SELECT count(*) FROM (" + losers + ")");
            if (lost == 0) {
                kept.add(file);
                continue;
            }
            if (lost < file.rows()) {
                String winners = "SELECT * EXCLUDE (\"row number\") FROM " + numbered(file)
                        + " WHERE \"row number\" NOT IN (" + losers + ")";
                kept.add(ParquetFile.write(connection, winners, file.path().resolveSibling(index + "-unique.parquet"))
                        .withStatisticsOf(file.statistics().keySet()));
            }
            Files.delete(file.path());
        }
        return kept;
    }

    private static void findLosers(
            Connection connection, List<ParquetFile> files, TableSchema schema, @Nullable String watermark)
            throws SQLException {
        String rows = IntStream.range(0, files.size())
                .mapToObj(index -> "SELECT *, " + index + " AS \"file number\" FROM " + numbered(files.get(index)))
                .collect(Collectors.joining(" UNION ALL "));
        DuckDb.execute(
                connection,
                "CREATE TEMP TABLE losers AS SELECT \"file number\" AS part, \"row number\" AS position FROM (" + rows
                        + ") QUALIFY row_number() OVER (PARTITION BY " + Sql.list(schema.key(), DuckDb::column)
                        + " ORDER BY " + newestFirst(schema, watermark)
                        + "\"file number\" DESC, \"row number\" DESC) > 1");
    }

    /** No column's name holds a space in Parquet, so the added one cannot clash. */
    private static String numbered(ParquetFile file) {
        return "(SELECT *, file_row_number AS \"row number\" FROM " + file.relation() + ")";
    }

    private static String newestFirst(TableSchema schema, @Nullable String watermark) {
        ColumnType type = watermark == null ? null : schema.types().get(watermark);
        if (watermark == null || type == null) {
            return "";
        }
        String column = DuckDb.column(watermark);
        List<String> order = type.equals(ColumnType.TEXT)
                // An untyped watermark is most likely a number or a time, and as text 9 would come after 10.
                ? List.of(
                        "try_cast(" + column + " AS DECIMAL(38,9))", "try_cast(" + column + " AS TIMESTAMPTZ)", column)
                : List.of(column);
        return Sql.list(order, term -> term + " DESC NULLS LAST") + ", ";
    }
}
