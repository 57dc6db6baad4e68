package dev.tideline.delivery.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tideline.core.Failure;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.batch.RowCounts;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.destination.Position;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark reads and changes Tideline's tables. It is slow, so only {@code spark/check} runs it. */
class SparkCheck extends LakeTest {
    private static Spark spark;

    @BeforeAll
    static void start(@TempDir Path logs) throws IOException {
        spark = new Spark(logs.resolve("spark.log"));
        // Otherwise Spark passes a filter's date through the Julian calendar, which has no 10 October 1582.
        spark.run("SET spark.sql.datetime.java8API.enabled = true");
    }

    @AfterAll
    static void stop() throws IOException {
        spark.close();
    }

    @Test
    void sparkFindsEveryValueOfEveryTypeWithDataSkipping() throws IOException {
        for (List<Object> row : EveryType.ROWS.subList(0, 3)) {
            apply(EveryType.in(next(Kind.CHANGES), List.of(row)));
        }
        apply(EveryType.in(next(Kind.CHANGES), EveryType.ROWS.subList(3, 5)));

        assertThat(files()).hasSize(4);
        assertEachValueIsFound();
    }

    @Test
    void sparkSkipsFilesByEachType() throws IOException {
        apply(EveryType.in(next(Kind.CHANGES), EveryType.ROWS.subList(2, 3)));
        Path other = path(files().get(0));
        apply(EveryType.in(next(Kind.CHANGES), EveryType.ROWS.subList(0, 1)));
        byte[] content = Files.readAllBytes(other);
        // A query that opened this file would fail.
        Files.write(other, new byte[content.length]);

        assertEachValueIsFound(EveryType.ROWS.subList(0, 1));

        Files.write(other, content);
    }

    @Test
    void mergesGoOnAfterOptimizeAndACheckpointInParts() throws IOException {
        String[] key = {"name", "rate", "time"};
        for (List<Object> row : EveryType.ROWS.subList(0, 4)) {
            apply(EveryType.in(next(Kind.CHANGES), List.of(row)).key(key));
        }
        Position before = open().position();

        run("SET spark.sql.parquet.outputTimestampType = INT96");
        run("SET spark.databricks.delta.checkpoint.partSize = 2");
        run("OPTIMIZE $table");
        spark.run("CHECKPOINT " + path("_delta_log").getParent());
        IntStream.range(0, 4)
                .forEach(version -> lake.store.delete(table + "/_delta_log/%020d.json".formatted(version)));
        restart();

        assertThat(files()).singleElement().asString().startsWith("part-");
        assertThat(lake.names(table)).anyMatch(name -> name.contains(".checkpoint.0000000002."));
        assertThat(open().position()).isEqualTo(before);
        for (List<Object> row : EveryType.ROWS.subList(0, 4)) {
            assertThat(apply(EveryType.in(next(Kind.CHANGES), List.of(row)).key(key))
                            .unchanged())
                    .isEqualTo(1);
        }
        List<Object> renumbered = new ArrayList<>(EveryType.ROWS.get(0));
        renumbered.set(0, 99L);
        assertThat(apply(EveryType.in(next(Kind.CHANGES), List.of(renumbered)).key(key))
                        .updated())
                .isEqualTo(1);
        assertThat(apply(EveryType.in(next(Kind.CHANGES), EveryType.ROWS).key(key)))
                .isEqualTo(new RowCounts(1, 1, 3, 0, 0, 0, 0));
        assertEachValueIsFound();
    }

    @Test
    void sparkReadsFromTidelinesCheckpointAndAfterAWidening() throws IOException {
        apply(next(Kind.FULL, 1, 20, "old"));
        for (int id = 1; id <= 10; id++) {
            apply(next(Kind.CHANGES, id, id, "new"));
        }
        reconnect(lake.store, Lake.RETENTION.plusHours(1));
        apply(next(Kind.CHANGES).csv("id,note,Net Amount", "20.5,new,x").type("id", "decimal(30,1)"));

        assertThat(lake.names(table)).doesNotContain("_delta_log/00000000000000000009.json");
        assertThat(
                        run("SELECT string(sum(id)) AS ids, count_if(note = 'new') AS new, max(net_amount) AS net FROM $table")
                                .get(0))
                .hasToString("{\"ids\":\"230.5\",\"new\":11,\"net\":\"x\"}");
        assertThat(run("DESCRIBE HISTORY $table").get(0).path("engineInfo").asText())
                .isEqualTo("Tideline");
    }

    @Test
    void commentsPropertiesAndAddedColumnsSurviveAMerge() throws IOException {
        apply(next(Kind.FULL, 1, 2, "old"));
        run("ALTER TABLE $table ALTER COLUMN note COMMENT 'Free text'");
        run("ALTER TABLE $table ADD COLUMN mine INT");
        run("ALTER TABLE $table SET TBLPROPERTIES (owner_team = 'finance')");
        run("VACUUM $table");

        assertThat(apply(next(Kind.CHANGES, 1, 1, "new")).updated()).isEqualTo(1);

        assertThat(run("DESCRIBE $table").toString()).contains("Free text", "mine");
        assertThat(run("SHOW TBLPROPERTIES $table").toString()).contains("finance");
    }

    @Test
    void eachWayOfChangingRowsSpoilsTheTable() throws IOException {
        apply(next(Kind.FULL, 1, 2, "old"));
        for (String change : List.of(
                "DELETE FROM $table WHERE id = 1",
                "UPDATE $table SET note = 'mine'",
                "INSERT OVERWRITE $table SELECT * FROM $table WHERE id = 1",
                "RESTORE TABLE $table TO VERSION AS OF 0")) {
            run(change);
            assertThat(open().position()).as(change).isInstanceOf(Position.Spoilt.class);
            apply(next(Kind.FULL, 1, 3, "new").intent(Batch.Intent.REBUILD));
        }

        assertThat(run("SELECT id FROM $table WHERE note = 'new'")).hasSize(3);
    }

    @Test
    void sparksOwnTableIsForeignAndItsDeletionVectorsAreRefused() throws IOException {
        run("CREATE TABLE $table USING delta AS SELECT 1 AS mine");
        assertThat(open().position()).isInstanceOf(Position.Foreign.class);
        apply(next(Kind.FULL, 1, 2, "old"));
        assertThat(run("SELECT note FROM $table")).hasSize(2);

        run("ALTER TABLE $table SET TBLPROPERTIES (delta.enableDeletionVectors = true)");

        assertThatThrownBy(this::open).isInstanceOf(Failure.class).hasMessageContaining("deletionVectors");
    }

    private void assertEachValueIsFound() throws IOException {
        assertEachValueIsFound(EveryType.ROWS);
    }

    private void assertEachValueIsFound(List<List<Object>> rows) throws IOException {
        for (List<Object> row : rows) {
            String scans = IntStream.range(0, row.size())
                    .mapToObj(column ->
                            "SELECT concat(id, ' by " + EveryType.COLUMNS.get(column) + "') AS hit FROM $table WHERE `"
                                    + EveryType.COLUMNS.get(column) + "` = " + literal(row.get(column)))
                    .collect(Collectors.joining(" UNION ALL "));
            assertThat(run(scans))
                    .extracting(found -> found.path("hit").asText())
                    .containsExactlyInAnyOrderElementsOf(EveryType.COLUMNS.stream()
                            .map(column -> row.get(0) + " by " + column)
                            .toList());
        }
    }

    private static String literal(Object value) {
        String text = EveryType.text(value);
        if (value instanceof BigDecimal) {
            return text + "BD";
        } else if (value instanceof LocalDate) {
            return "DATE '" + text + "'";
        } else if (value instanceof Instant) {
            return "TIMESTAMP '" + text + "'";
        }
        return value instanceof Long ? text + "L" : "'" + text.replace("'", "\\'") + "'";
    }

    private List<JsonNode> run(String statement) throws IOException {
        return spark.run(
                statement.replace("$table", "delta.`" + path("_delta_log").getParent() + "`"));
    }
}
