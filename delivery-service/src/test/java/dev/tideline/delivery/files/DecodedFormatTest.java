package dev.tideline.delivery.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tideline.core.Json;
import dev.tideline.core.batch.BatchFile;
import dev.tideline.core.batch.Manifest;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.config.DestinationConfig.Format;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.delivery.decode.Decoder;
import dev.tideline.delivery.decode.Rows;
import dev.tideline.delivery.decode.TestBatch;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.delivery.table.Sql;
import dev.tideline.storage.ObjectStores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecodedFormatTest {
    private static Decoder decoder;

    @TempDir
    Path root;

    @BeforeAll
    static void start(@TempDir Path scratch) {
        decoder = new Decoder(scratch);
    }

    @AfterAll
    static void stop() {
        decoder.close();
    }

    @Test
    void writesCleanCsvWithOneRowPerKeyAndAManifestOfItsOwn() throws IOException {
        Path folder = deliver(
                Format.CSV,
                new TestBatch("t", 1, Kind.FULL)
                        .type("n", "number")
                        .type("at", "timestamp")
                        .csv("\uFEFFID,N,AT,A B", "1,0,,old", "1,1.50,0001-01-01 00:00:00,\"x,\"\"y\"", "2,1E25,,"));
        assertThat(folder.resolve("rows-00000.csv")).hasContent("""
                id,n,at,a b,_deleted,_synced_at,_batch,_rescued
                1,1.5,0001-01-01T00:00:00.000000Z,"x,""y",false,2026-03-01T01:01:00.000000Z,1,
                2,1E25,,,false,2026-03-01T01:01:00.000000Z,1,"{""n"":""1E25""}"
                """);
        Manifest manifest = Json.read(Files.readString(folder.resolve("manifest.json")), Manifest.class);
        assertThat(manifest.rows()).isEqualTo(2);
        assertThat(manifest.files())
                .extracting(BatchFile::name, BatchFile::size)
                .containsExactly(tuple("rows-00000.csv", Files.size(folder.resolve("rows-00000.csv"))));
    }

    @Test
    void writesTypedParquet() throws SQLException {
        Path folder = deliver(
                Format.PARQUET,
                new TestBatch("t", 1, Kind.FULL).type("v", "decimal(9,2)").csv("ID,V", "1,.5"));
        try (Connection connection = decoder.duckDb().connect()) {
            assertThat(Rows.of(
                            connection, "SELECT v, typeof(v) FROM " + Sql.text(folder.resolve("rows-00000.parquet"))))
                    .containsExactly("0.50|DECIMAL(9,2)");
        }
    }

    @Test
    void showsTheColumnsOfABatchWithoutRows() {
        Path folder = deliver(Format.CSV, new TestBatch("t", 2, Kind.KEYS).csv("ID"));
        assertThat(folder.resolve("keys-00000.csv")).hasContent("id,_deleted,_synced_at,_batch,_rescued");
    }

    private Path deliver(Format format, TestBatch source) {
        Batch batch = source.build();
        try (Destination files = new FilesDestination(
                ObjectStores.open(new StorageLocation.Directory(root)), DecodedFormat.of(format, decoder))) {
            files.open(batch.table()).apply(batch);
        }
        return root.resolve("t").resolve(batch.manifest().batch().toString());
    }
}
