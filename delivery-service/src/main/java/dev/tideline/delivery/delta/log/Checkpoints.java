package dev.tideline.delivery.delta.log;

import dev.tideline.core.Json;
import dev.tideline.delivery.decode.DuckDb;
import dev.tideline.delivery.table.Sql;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Turns a checkpoint's Parquet into actions and back, by way of the JSON that commits hold. */
final class Checkpoints {
    private static final String COLUMNS = """
            {
              protocol: 'STRUCT(minReaderVersion INTEGER, minWriterVersion INTEGER,
                                readerFeatures VARCHAR[], writerFeatures VARCHAR[])',
              metaData: 'STRUCT(id VARCHAR, name VARCHAR, description VARCHAR,
                                format STRUCT(provider VARCHAR, options MAP(VARCHAR, VARCHAR)),
                                schemaString VARCHAR, partitionColumns VARCHAR[],
                                configuration MAP(VARCHAR, VARCHAR), createdTime BIGINT)',
              txn: 'STRUCT(appId VARCHAR, version BIGINT, lastUpdated BIGINT)',
              add: 'STRUCT(path VARCHAR, partitionValues MAP(VARCHAR, VARCHAR), size BIGINT, modificationTime BIGINT,
                           dataChange BOOLEAN, stats VARCHAR, tags MAP(VARCHAR, VARCHAR))',
              remove: 'STRUCT(path VARCHAR, deletionTimestamp BIGINT, dataChange BOOLEAN, extendedFileMetadata BOOLEAN,
                              partitionValues MAP(VARCHAR, VARCHAR), size BIGINT)'
            }""";

    private Checkpoints() {}

    static List<Action> read(Connection duckDb, Path file) throws SQLException {
        String query = "SELECT to_json(action)::VARCHAR FROM read_parquet(" + Sql.text(file)
                + ", hive_partitioning = false) action";
        List<Action> actions = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                actions.add(Json.read(rows.getString(1), Action.class));
            }
        }
        return actions;
    }

    static Path write(Connection duckDb, List<Action> actions, Path folder) throws SQLException, IOException {
        Path lines = folder.resolve("checkpoint.json");
        try (BufferedWriter out = Files.newBufferedWriter(lines)) {
            for (Action action : actions) {
                out.write(Json.write(action) + "\n");
            }
        }
        Path parquet = folder.resolve("checkpoint.parquet");
        DuckDb.execute(
                duckDb,
                "COPY (FROM read_json(" + Sql.text(lines)
                        + ", format = 'newline_delimited', hive_partitioning = false, columns = " + COLUMNS + ")) TO "
                        + Sql.text(parquet) + " (FORMAT parquet, WRITE_BLOOM_FILTER false)");
        return parquet;
    }
}
