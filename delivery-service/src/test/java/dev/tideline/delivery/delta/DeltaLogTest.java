package dev.tideline.delivery.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.delivery.delta.log.Action;
import dev.tideline.delivery.delta.log.LogFile;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.destination.CursorMoved;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.delivery.destination.Position;
import dev.tideline.delivery.destination.Target;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeltaLogTest extends LakeTest {
    private final Failure timeout = new Failure(ErrorCode.STORAGE_UNREACHABLE, "No reply.");

    private final WatchedStore store = new WatchedStore(lake.store);

    @Test
    void aCommitWhoseReplyIsLostCounts() {
        reconnect(store, Duration.ZERO);
        store.onCreate = create -> {
            assertThat(create.get()).isPresent();
            throw timeout;
        };

        assertThat(apply(next(Kind.FULL, 1, 2, "old")).inserted()).isEqualTo(2);

        assertThat(column("id")).hasSize(2);
    }

    @Test
    void aCommitThatRunsIntoItsOwnFirstTryCounts() {
        reconnect(store, Duration.ZERO);
        store.onCreate = create -> create.get().flatMap(lost -> create.get());

        assertThat(apply(next(Kind.FULL, 1, 2, "old")).inserted()).isEqualTo(2);

        assertThat(column("id")).hasSize(2);
    }

    @Test
    void aFirstLoadThatNeverCommittedLeavesTheTableAbsentAndItsFilesGoInTime() {
        reconnect(store, Duration.ZERO);
        store.onCreate = create -> {
            throw timeout;
        };
        assertThatThrownBy(() -> apply(next(Kind.FULL, 1, 2, "old"))).isSameAs(timeout);
        List<String> orphans = lake.names(table);
        assertThat(open().position()).isEqualTo(new Position.Absent());

        restart();
        apply(next(Kind.FULL, 1, 2, "new"));
        assertThat(lake.names(table)).containsAll(orphans);
        reconnect(lake.store, Lake.RETENTION.plusHours(1));
        apply(next(Kind.CHANGES).csv("id,note"));

        assertThat(lake.names(table)).doesNotContainAnyElementsOf(orphans);
        assertThat(column("note")).containsExactly("new", "new");
    }

    @Test
    void theLoserOfARaceRemovesItsFiles() {
        apply(next(Kind.FULL, 1, 2, "old"));
        Target stale = open();
        Batch batch = next(Kind.CHANGES, 1, 1, "new").build();
        open().apply(batch);
        List<String> before = lake.names(table);

        assertThatThrownBy(() -> stale.apply(batch)).isInstanceOf(CursorMoved.class);

        assertThat(lake.names(table)).isEqualTo(before);
    }

    @Test
    void replacedFilesStayForTheRetentionAndOtherFilesForGood() {
        apply(next(Kind.FULL, 1, 2, "old"));
        List<String> replaced = files();
        lake.store.write(table + "/README.txt", new byte[1]);
        reconnect(lake.store, Duration.ofDays(30));
        apply(next(Kind.CHANGES, 1, 1, "new"));

        reconnect(lake.store, Duration.ofDays(36));
        apply(next(Kind.CHANGES).csv("id,note"));
        assertThat(lake.kernel(table).asOf(0).rows()).hasSize(2);
        reconnect(lake.store, Duration.ofDays(38));
        apply(next(Kind.CHANGES).csv("id,note"));

        assertThat(lake.names(table)).doesNotContainAnyElementsOf(replaced).contains("README.txt");
        assertThat(column("note")).containsExactlyInAnyOrder("new", "old");
    }

    @Test
    void theCursorSurvivesCheckpointsAndCleanUpWhichLetsNoStaleWorkerIn() {
        apply(next(Kind.FULL, 1, 20, "old"));
        Target stale = open();
        Batch second = next(Kind.CHANGES, 1, 1, "new").build();
        Target target = open();
        target.apply(second);
        lake.commit(table, List.of(Action.of(new Action.Transaction("a stream", 7, null))));
        for (int id = 2; id <= 11; id++) {
            target.apply(next(Kind.CHANGES, id, id, "new").build());
        }
        reconnect(lake.store, Lake.RETENTION.plusHours(1));
        Batch last = next(Kind.CHANGES, 12, 12, "new").build();
        open().apply(last);
        restart();

        assertThatThrownBy(() -> stale.apply(second)).isInstanceOf(CursorMoved.class);
        assertThat(lake.names(table).stream()
                        .filter(name -> name.startsWith(LogFile.FOLDER))
                        .map(name -> name.replaceAll(".*/0*", "")))
                .containsExactly(
                        "10.checkpoint.parquet", "10.json", "11.json", "12.json", "13.json", "_last_checkpoint");
        assertThat(open().position()).isEqualTo(new Position.At(last.cursor(null)));
        assertThat(lake.snapshot(table).transactions()).containsKey("a stream");
        assertThat(column("note")).hasSize(20).filteredOn("new"::equals).hasSize(12);
    }

    @Test
    void aTableThatWasMadeAgainUpToTheSameVersionIsReadAfresh() {
        apply(next(Kind.FULL, 1, 2, "old"));
        lake.wipe(table);
        Batch again = next(Kind.FULL, 1, 2, "new").build();
        try (Destination other = lake.connect()) {
            other.open(again.table()).apply(again);
        }

        assertThat(open().position()).isEqualTo(new Position.At(again.cursor(null)));
    }

    @Test
    void aLogWithAGapIsRefused() {
        apply(next(Kind.FULL, 1, 2, "old"));
        apply(next(Kind.CHANGES, 1, 2, "new"));
        lake.store.delete(table + "/_delta_log/00000000000000000000.json");
        restart();

        assertThatThrownBy(this::open).isInstanceOf(Failure.class).hasMessageContaining("Commits are missing");

        lake.wipe(table);
    }
}
