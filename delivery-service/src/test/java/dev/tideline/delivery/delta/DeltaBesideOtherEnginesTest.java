package dev.tideline.delivery.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.batch.RowCounts;
import dev.tideline.delivery.delta.log.Action;
import dev.tideline.delivery.delta.log.Action.AddFile;
import dev.tideline.delivery.delta.log.Action.Metadata;
import dev.tideline.delivery.delta.log.Action.Protocol;
import dev.tideline.delivery.delta.log.Action.RemoveFile;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.destination.Position;
import dev.tideline.delivery.destination.Target;
import dev.tideline.delivery.table.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other engines' commits are made by hand here. {@link SparkCheck} has Spark make them. */
class DeltaBesideOtherEnginesTest extends LakeTest {
    private Position loaded;

    @BeforeEach
    void load() {
        apply(next(Kind.FULL, 1, 2, "old"));
        apply(next(Kind.CHANGES, 3, 4, "old"));
        loaded = open().position();
    }

    @Test
    void aCompactedFileWithOtherTypesAndNoStatisticsIsMerged() throws Exception {
        optimize(null);

        assertThat(open().position()).isEqualTo(loaded);
        assertThat(apply(next(Kind.CHANGES, 4, 5, "new"))).isEqualTo(new RowCounts(1, 1, 0, 0, 0, 0, 0));

        assertThat(column("note")).containsExactlyInAnyOrder("old", "old", "old", "new", "new");
        assertThat(column("_synced_at")).contains(Instant.parse("2026-03-01T01:01:00Z"));
    }

    @Test
    void aCompactionBetweenOpeningAndCommittingOnlyDelaysTheBatch() throws Exception {
        Target target = open();
        optimize("{\"numRecords\":4}");

        target.apply(next(Kind.CHANGES, 1, 1, "new").build());

        assertThat(column("note")).containsExactlyInAnyOrder("new", "old", "old", "old");
    }

    @Test
    void theCursorSurvivesKernelsCheckpointAndTheLossOfTheLogBeforeIt() {
        lake.setProperty(table, "owner", "finance");
        lake.kernel(table).checkpoint();
        deleteCommitsBefore(2);
        restart();

        assertThat(open().position()).isEqualTo(loaded);
        apply(next(Kind.CHANGES, 1, 1, "new"));

        assertThat(column("note")).containsExactlyInAnyOrder("new", "old", "old", "old");
        assertThat(lake.snapshot(table).metadata().configuration()).containsEntry("owner", "finance");
    }

    @Test
    void aCheckpointInPartsIsReadOnlyOnceItIsWhole() throws Exception {
        lake.kernel(table).checkpoint();
        String stem = "_delta_log/00000000000000000001.checkpoint";
        Path whole = Files.move(path(stem + ".parquet"), path("_whole"));
        Files.delete(path("_delta_log/_last_checkpoint"));
        sql("COPY (FROM read_parquet('%s') WHERE add IS NULL) TO '%s'"
                .formatted(whole, path(stem + ".0000000001.0000000002.parquet")));
        restart();
        assertThat(lake.snapshot(table).files()).hasSize(2);

        sql("COPY (FROM read_parquet('%s') WHERE add IS NOT NULL) TO '%s'"
                .formatted(whole, path(stem + ".0000000002.0000000002.parquet")));
        deleteCommitsBefore(1);
        restart();

        assertThat(open().position()).isEqualTo(loaded);
        assertThat(apply(next(Kind.CHANGES, 1, 4, "new")).updated()).isEqualTo(4);
    }

    @Test
    void aChangeOfRowsSpoilsTheTableEvenOnceTheLogNoLongerShowsIt() {
        AddFile file = lake.snapshot(table).files().values().iterator().next();
        lake.commit(table, List.of(Action.of(file.removed(Instant.now()))));
        lake.setProperty(table, "owner", "finance");
        lake.kernel(table).checkpoint();
        restart();
        assertThat(open().position()).isInstanceOf(Position.Spoilt.class);

        deleteCommitsBefore(3);
        restart();

        assertThat(open().position()).isInstanceOf(Position.Spoilt.class);
    }

    @Test
    void aFileThatIsGoneOrCutSpoilsTheTableAndARebuildMendsIt() throws IOException {
        Path file = path(files().get(0));
        Files.write(file, new byte[3]);
        assertThat(open().position()).isInstanceOf(Position.Spoilt.class);
        Files.delete(file);
        assertThat(open().position())
                .isInstanceOfSatisfying(
                        Position.Spoilt.class,
                        spoilt -> assertThat(spoilt.reason())
                                .contains(file.getFileName().toString()));

        apply(next(Kind.FULL, 1, 3, "new").intent(Batch.Intent.REBUILD));

        assertThat(lake.kernel(table).version()).isEqualTo(2);
        assertThat(column("note")).containsExactly("new", "new", "new");
    }

    @Test
    void aDeltaTableWithoutACursorIsForeignAndAdoptingReplacesItInOneCommit() {
        Metadata metadata = lake.snapshot(table).metadata();
        lake.commit(table, List.of(Action.of(metadata.with(metadata.schemaString(), Map.of()))));
        assertThat(open().position()).isInstanceOf(Position.Foreign.class);

        apply(next(Kind.FULL).csv("id,other", "9,x").intent(Batch.Intent.REBUILD));

        assertThat(lake.kernel(table).version()).isEqualTo(3);
        assertThat(lake.kernel(table).types()).containsKey("other").doesNotContainKey("note");
        assertThat(column("id")).containsExactly(9L);
    }

    @Test
    void aColumnThatSomeoneRenamedSpoilsTheTable() {
        editSchema("\"note\"", "\"remark\"");

        assertThat(open().position()).isInstanceOf(Position.Spoilt.class);
    }

    @ParameterizedTest
    @CsvSource({"delta.appendOnly,true", "delta.columnMapping.mode,name", "delta.constraints.positive,id > 0"})
    void aPropertyThatBindsWritersIsRefused(String name, String value) {
        lake.setProperty(table, name, value);

        assertUnsupported(name);
    }

    @Test
    void aNewerProtocolIsRefusedUnlessItNamesOnlyWhatWriterTwoHas() {
        lake.commit(table, List.of(Action.of(new Protocol(1, 7, null, List.of("appendOnly", "invariants")))));
        apply(next(Kind.CHANGES, 1, 1, "new"));
        assertThat(column("note")).contains("new");

        lake.commit(
                table, List.of(Action.of(new Protocol(3, 7, List.of("deletionVectors"), List.of("deletionVectors")))));

        assertUnsupported("deletionVectors");
    }

    @Test
    void aNotNullColumnIsRefused() {
        editSchema("\"nullable\":true", "\"nullable\":false");

        assertUnsupported("a constraint on the column id");
    }

    @Test
    void partitionsAreRefused() {
        Metadata old = lake.snapshot(table).metadata();
        lake.commit(
                table,
                List.of(Action.of(new Metadata(
                        old.id(),
                        null,
                        null,
                        old.format(),
                        old.schemaString(),
                        List.of("note"),
                        old.configuration(),
                        null))));

        assertUnsupported("partitions by note");
    }

    /** The tables are made by hand and may contradict themselves, so no reader need open them. */
    private void assertUnsupported(String feature) {
        assertThatThrownBy(this::open)
                .hasMessageContaining(feature)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(ErrorCode.UNSUPPORTED_TABLE));
        lake.wipe(table);
    }

    private void editSchema(String from, String to) {
        Metadata metadata = lake.snapshot(table).metadata();
        lake.commit(
                table,
                List.of(Action.of(metadata.with(metadata.schemaString().replace(from, to), metadata.configuration()))));
    }

    private void deleteCommitsBefore(int version) {
        IntStream.range(0, version).forEach(old -> lake.store.delete(table + "/_delta_log/%020d.json".formatted(old)));
    }

    private void optimize(String statistics) throws SQLException, IOException {
        Path compacted = path("part 1.parquet");
        sql("COPY (SELECT * REPLACE (_synced_at::TIMESTAMP_MS AS _synced_at) FROM read_parquet([%s])) TO '%s'"
                .formatted(Sql.list(files(), name -> Sql.text(path(name))), compacted));
        List<Action> actions = new ArrayList<>();
        lake.snapshot(table)
                .files()
                .keySet()
                .forEach(name -> actions.add(
                        Action.of(new RemoveFile(name, System.currentTimeMillis(), false, null, null, null))));
        actions.add(Action.of(
                new AddFile("part%201.parquet", Map.of(), Files.size(compacted), 0, false, statistics, null)));
        lake.commit(table, actions);
    }
}
