package dev.tideline.delivery.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.batch.Manifest.Kind;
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
}
