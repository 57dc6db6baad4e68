package dev.tideline.delivery.delta;

import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.batch.RowCounts;
import dev.tideline.delivery.decode.DuckDb;
import dev.tideline.delivery.decode.TestBatch;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.delivery.destination.Target;
import dev.tideline.storage.ObjectStore;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A table of each test's own in a directory. Whatever the test does to it, Delta Kernel must read it afterwards. */
abstract class LakeTest {
    static Lake lake;

    final String table = "t" + UUID.randomUUID().toString().substring(0, 8);
    Destination destination = lake.connect();
    private int batches;

    @BeforeAll
    static void create(@TempDir Path directory) {
        lake = Lake.inDirectory(directory);
    }

    @AfterAll
    static void close() {
        lake.close();
    }

    @AfterEach
    void kernelReadsTheTable() {
        destination.close();
        if (!lake.names(table).isEmpty()) {
            lake.rows(table);
        }
    }

    TestBatch next(Kind kind) {
        return new TestBatch(table, ++batches, kind).type("id", "bigint");
    }

    /** Rows with the ids from {@code first} to {@code last}. */
    TestBatch next(Kind kind, int first, int last, String note) {
        Stream<String> rows = IntStream.rangeClosed(first, last).mapToObj(id -> id + "," + note);
        return next(kind).csv(Stream.concat(Stream.of("id,note"), rows).toArray(String[]::new));
    }

    RowCounts apply(TestBatch batch) {
        Batch built = batch.build();
        return destination.open(built.table()).apply(built).counts();
    }

    Target open() {
        return destination.open(new TestBatch(table, 1, Kind.FULL).build().table());
    }

    void reconnect(ObjectStore through, Duration clockAhead) {
        destination.close();
        destination = lake.connect(through, clockAhead);
    }

    void restart() {
        reconnect(lake.store, Duration.ZERO);
    }

    List<Object> column(String name) {
        return lake.rows(table).stream().map(row -> row.get(name)).toList();
    }

    List<String> files() {
        return lake.kernel(table).files();
    }

    Path path(String name) {
        return lake.store.localPath(table + "/" + name).orElseThrow();
    }

    void sql(String statement) throws SQLException {
        try (Connection duckDb = lake.decoder.duckDb().connect()) {
            DuckDb.execute(duckDb, statement);
        }
    }
}
