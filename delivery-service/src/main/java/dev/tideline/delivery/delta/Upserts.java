package dev.tideline.delivery.delta;

import dev.tideline.delivery.decode.DecodedBatch;
import dev.tideline.delivery.decode.ParquetFile;
import dev.tideline.delivery.table.Drift;
import dev.tideline.delivery.table.Merge;
import dev.tideline.delivery.table.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The query that finds the rows that a batch inserts or changes, in the form in which they will be stored. */
record Upserts(Workspace workspace, Merge merge, Fields fields) {
    /** True for a row that was stored and differs; false for one that is new or only takes the batch's stamp. */
    static final String UPDATED = "\"is updated\"";

    /** How often a stored file may be read, on average, to keep each join small. */
    private static final int MOST_READS = 3;

    /**
     * A query for each decoded file, so that no join spills to disk. If the batch is in another order than the table,
     * each of those would read most stored files, so there is one query for all.
     */
    List<String> queries(StoredRows stored, DecodedBatch decoded) {
        List<ParquetFile> files = decoded.files();
        List<List<Path>> candidates =
                files.stream().map(file -> stored.canHold(file.relation())).toList();
        List<Path> all = candidates.stream().flatMap(List::stream).distinct().toList();
        if (candidates.stream().mapToInt(List::size).sum() > MOST_READS * Math.max(all.size(), files.size())) {
            return List.of(query(all, files));
        }
        return IntStream.range(0, files.size())
                .mapToObj(index -> query(candidates.get(index), List.of(files.get(index))))
                .toList();
    }

    /** A changed row has the place of the stored one, and a new row its place in the decoded batch. */
    String query(List<Path> storedFiles, List<ParquetFile> incomingFiles) {
        String incoming = "read_parquet([" + Sql.list(incomingFiles, file -> Sql.text(file.path()))
                + "], filename = 'in file', hive_partitioning = false)";
        String stored = storedFiles.isEmpty() ? nothing() : workspace.relation(fields, storedFiles);
        String matches = storedFiles.isEmpty() ? "false" : fields.matchesIncoming("s", "i", incomingFiles);
        String isNew = "s." + Fields.ROW + " IS NULL";
        return "SELECT " + either(Fields.FILE) + ", " + either(Fields.ROW) + ", "
                + "NOT " + isNew + " AND " + merge.mayChange("s") + " AND (" + differs() + ") AS " + UPDATED + ", "
                + values()
                + " FROM " + stored + " s RIGHT JOIN " + incoming + " i ON " + matches
                + " WHERE " + isNew + " OR " + UPDATED + " OR " + merge.restamps("s");
    }

    private String nothing() {
        return "(SELECT NULL::VARCHAR AS " + Fields.FILE + ", NULL::BIGINT AS " + Fields.ROW + ", "
                + Sql.list(fields.all(), field -> "NULL::" + field.duckType() + " AS " + field.sql()) + " LIMIT 0)";
    }

    private static String either(String column) {
        return "coalesce(s." + column + ", i." + column + ") AS " + column;
    }

    /** One flat list, since thousands of nested ORs would pass DuckDB's limit on depth. */
    private String differs() {
        Set<String> written = Set.copyOf(merge.written());
        List<String> unwritten = Stream.concat(merge.drift().vanished().stream(), merge.drift().ignored().stream())
                .toList();
        String values = fields.source().stream()
                .filter(field ->
                        written.contains(field.source()) && !fields.key().contains(field))
                .map(field -> " WHEN s." + field.sql() + " IS DISTINCT FROM i." + field.incomingSql() + " THEN true")
                .collect(Collectors.joining());
        return "CASE WHEN s._deleted THEN true" + values
                + " WHEN s._rescued IS NOT DISTINCT FROM i._rescued THEN false ELSE "
                + Rescued.without("s._rescued", unwritten) + " <> " + Rescued.without("i._rescued", unwritten) + " END";
    }

    private String values() {
        Set<String> written = Set.copyOf(merge.written());
        String source = Sql.list(
                fields.source(),
                field -> (written.contains(field.source()) ? "i." + field.incomingSql() : "s." + field.sql()) + " AS "
                        + field.sql());
        return source + ", i._deleted, i._synced_at, i._batch, " + rescued() + " AS _rescued";
    }

    private String rescued() {
        Drift drift = merge.drift();
        return drift.vanished().isEmpty() && drift.ignored().isEmpty()
                ? "i._rescued"
                : Rescued.json(
                        Rescued.only("s._rescued", drift.vanished()), Rescued.without("i._rescued", drift.ignored()));
    }
}
