package dev.tideline.delivery.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.delivery.decode.TestBatch;
import dev.tideline.delivery.destination.Batch.Intent;
import dev.tideline.delivery.destination.history.History;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What a destination that merges rows promises besides. */
public abstract class TableDestinationContract extends DestinationContract {
    @Override
    protected abstract Place.OfTables place();

    /** How many random histories to run, unless {@code -Dhistories} says otherwise. */
    protected int histories() {
        return 8;
    }

    /** {@code -Dseed=N -Dhistories=1} repeats a failure; a large {@code -Dhistories} looks for new ones. */
    @TestFactory
    Stream<DynamicTest> randomHistoriesEndAsAPlainModelDoes() {
        return LongStream.iterate(Long.getLong("seed", 0), seed -> seed + 1)
                .limit(Integer.getInteger("histories", histories()))
                .mapToObj(seed ->
                        DynamicTest.dynamicTest("seed " + seed, () -> History.run(seed, table + "_" + seed, place())));
    }

    @Test
    void aTableThatSomeoneEmptiedIsSpoiltUntilItIsRebuilt() {
        Batch first = batch(1, Kind.FULL, "a", "b").build();
        open().apply(first);
        place().empty(table);
        Batch again = batch(2, Kind.FULL, "b", "c").intent(Intent.REBUILD).build();

        assertThat(open().position())
                .isInstanceOfSatisfying(
                        Position.Spoilt.class,
                        spoilt -> assertThat(spoilt.cursor()).isEqualTo(first.cursor(null)));
        open().apply(again);

        assertThat(open().position()).isEqualTo(at(again));
        assertThat(ids()).containsExactlyInAnyOrder("b", "c");
    }

    @Test
    void anIncrementDoesNotHideThatSomeoneEmptiedTheTableAfterOpening() {
        open().apply(batch(1, Kind.FULL, "a").build());
        Target stale = open();
        place().empty(table);

        assertThatThrownBy(() -> stale.apply(batch(2, Kind.CHANGES, "b").build()))
                .isInstanceOf(CursorMoved.class);

        assertThat(open().position()).isInstanceOf(Position.Spoilt.class);
    }

    @Test
    void aReaderSeesAllOfOneBatchWhileTheTableIsMergedAndRebuilt() {
        String[] ids = IntStream.range(0, 60).mapToObj(id -> "k" + id).toArray(String[]::new);
        open().apply(batch(1, Kind.FULL, ids).build());

        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (int number = 2; number < 7; number++) {
                open().apply(batch(number, Kind.FULL, ids)
                        .intent(number % 2 == 0 ? Intent.REBUILD : Intent.CONTINUE)
                        .build());
            }
        });
        do {
            List<Map<String, Object>> seen = place().rows(table);
            assertThat(seen).hasSize(ids.length);
            assertThat(seen.stream().map(row -> row.get("note")).distinct()).hasSize(1);
        } while (!writer.isDone());
        writer.join();
    }

    @Test
    void aKeyForStoredRowsWithoutOneAsksForAReloadAndLosesNothing() {
        open().apply(batch(1, Kind.CHANGES, "a").key().build());

        assertThatThrownBy(() -> open().apply(batch(2, Kind.CHANGES, "b").build()))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(ErrorCode.INCOMPATIBLE_SCHEMA))
                .hasMessageContaining("tideline reload");
        assertThat(ids()).containsExactly("a");
    }

    @Test
    void aTableWithoutAKeyPassesOverKeysAndLateBatchesAndIsReplacedOnceItSaysFull() {
        open().apply(batch(1, Kind.CHANGES, "a").key().build());
        open().apply(batch(2, Kind.KEYS, "x").key().build());
        open().apply(batch(3, Kind.CHANGES, "y").key().lateFromHour(0.5).build());
        TestBatch changes = batch(4, Kind.CHANGES, "b").key();

        assertThatThrownBy(() -> open().apply(changes.build())).hasMessageContaining("refresh: full");
        assertThat(ids()).containsExactly("a");
        open().apply(changes.refreshFull().build());
        assertThat(ids()).containsExactly("b");
    }

    @Test
    void aLateBatchYieldsToLaterExtractsThatLeftNoMark() {
        open().apply(lines(1, Kind.FULL, "id,note", "same,A", "other,A", ",A").build());
        Batch again = lines(2, Kind.CHANGES, "id,note", "same,A").build();
        Batch keys = lines(3, Kind.KEYS, "id", "same", "other", "new").build();
        open().apply(again);
        open().apply(keys);

        Batch late = lines(4, Kind.CHANGES, "id,note", "same,B", "other,B", "new,B", "gone,B", ",B")
                .lateFromHour(1.5)
                .build();
        assertThat(open().apply(late.after(List.of(again, keys))).counts().accountedFor())
                .isEqualTo(5);
        open().apply(lines(5, Kind.KEYS, "id", "other", "new").lateFromHour(1.7).build());

        assertThat(place().rows(table))
                .extracting(row -> row.get("id") + " " + row.get("note") + " " + row.get("_deleted"))
                .containsExactlyInAnyOrder("same A false", "other B false", "new B false", "null B false");
    }

    private TestBatch lines(long number, Kind kind, String... lines) {
        return new TestBatch(table, number, kind).csv(lines);
    }
}
