package dev.tideline.delivery.delta;

import dev.tideline.delivery.decode.Decoder;
import dev.tideline.delivery.decode.DuckDb;
import dev.tideline.delivery.decode.ParquetFile;
import dev.tideline.delivery.decode.Scratch;
import dev.tideline.delivery.delta.log.Action.AddFile;
import dev.tideline.delivery.delta.log.Folder;
import dev.tideline.delivery.table.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** What one write borrows: a scratch folder, tables in DuckDB, and local copies of the table's files. */
final class Workspace implements AutoCloseable {
    private final Folder folder;
    private final Decoder decoder;
    private final Workers workers;
    private final Scratch scratch;
    private final List<String> tables = new ArrayList<>();
    private final Map<String, Path> fetched = new ConcurrentHashMap<>();

    interface Work<T> {
        T with(Connection duckDb) throws SQLException;
    }

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    Workspace(Folder folder, Decoder decoder, Workers workers) {
        this.folder = folder;
        this.decoder = decoder;
        this.workers = workers;
        this.scratch = decoder.scratch();
    }

    Workers workers() {
        return workers;
    }

    Path fetch(String name) {
        Path path = fetched.get(name);
        if (path == null) {
            path = folder.fetch(name, scratch.path());
            fetched.put(name, path);
        }
        return path;
    }

    Path fetch(DataFile file) {
        return fetch(file.add().name());
    }

    Optional<Path> ifFetched(DataFile file) {
        return Optional.ofNullable(fetched.get(file.add().name()));
    }

    List<Path> fetch(List<DataFile> files) {
        return workers.map(files, this::fetch);
    }

    /** Stores the queries' rows where every connection sees them, and returns the table's name. */
    String table(List<String> queries) {
        String name = Sql.name(UUID.randomUUID().toString());
        execute("CREATE TABLE " + name + " AS " + queries.get(0));
        tables.add(name);
        queries.stream().skip(1).forEach(query -> execute("INSERT INTO " + name + " " + query));
        return name;
    }

    /**
     * The files' rows in today's columns and types, whoever wrote them and whenever, with {@link Fields#FILE} and {@link
     * Fields#ROW}. The reader's own schema option would do that too, but makes DuckDB plan joins for a single row.
     */
    String relation(Fields fields, List<Path> files) {
        String paths = "[" + Sql.list(files, Sql::text) + "]";
        Set<String> present = Set.copyOf(rows(
                "SELECT DISTINCT name FROM parquet_schema(" + paths + ") WHERE type IS NOT NULL",
                row -> row.getString(1)));
        String columns = Sql.list(
                fields.all(),
                field -> (present.contains(field.name()) ? field.sql() : "NULL") + "::" + field.duckType() + " AS "
                        + field.sql());
        return "(SELECT " + columns + ", " + Fields.FILE + ", " + Fields.ROW + " FROM read_parquet(" + paths
                + ", union_by_name = true, filename = 'in file', hive_partitioning = false))";
    }

    long count(String query) {
        return sql(duckDb -> DuckDb.count(duckDb, query));
    }

    <T> List<T> rows(String query, RowReader<T> reader) {
        return sql(duckDb -> {
            List<T> rows = new ArrayList<>();
            try (Statement statement = duckDb.createStatement();
                    ResultSet result = statement.executeQuery(query)) {
                while (result.next()) {
                    rows.add(reader.read(result));
                }
            }
            return rows;
        });
    }

    ParquetFile write(String query) {
        Path path = scratch.path().resolve(UUID.randomUUID() + ".parquet");
        return workers.inTurn(() -> sql(duckDb -> ParquetFile.write(duckDb, query, path)));
    }

    /** Copies a data file into the table's folder. No reader sees it before a commit adds it. */
    AddFile place(ParquetFile file, Fields fields, Instant now) {
        String statistics = sql(duckDb -> Statistics.of(file, fields, duckDb));
        String name = FileNames.data();
        folder.put(name, file.path());
        return new AddFile(name, Map.of(), file.bytes(), now.toEpochMilli(), true, statistics, null);
    }

    String placeKeys(ParquetFile keys) {
        String name = FileNames.keys();
        folder.put(name, keys.path());
        return name;
    }

    @Override
    public void close() {
        try (scratch) {
            tables.forEach(name -> execute("DROP TABLE " + name));
        }
    }

    private void execute(String statement) {
        sql(duckDb -> {
            DuckDb.execute(duckDb, statement);
            return statement;
        });
    }

    private <T> T sql(Work<T> work) {
        try (Connection duckDb = decoder.duckDb().connect()) {
            return work.with(duckDb);
        } catch (SQLException e) {
            throw DuckDb.failure(e);
        }
    }
}
