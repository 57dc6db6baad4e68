package dev.tideline.delivery.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.batch.RowCounts;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.core.config.TableDefinition.Deletes;
import dev.tideline.delivery.delta.log.Action;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.storage.ObjectStores;
import dev.tideline.testing.KernelTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeltaMergeTest extends LakeTest {
    private static final String LONG_NOTE = "n".repeat(400);

    private final WatchedStore store = new WatchedStore(lake.store);

    @BeforeEach
    void watch() {
        reconnect(store, Duration.ZERO);
    }

    @Test
    void aMergeReadsAndRewritesOnlyTheFileThatHoldsTheKey() {
        apply(next(Kind.FULL, 1, 200, LONG_NOTE));
        List<String> before = files();
        List<String> holding = lake.kernel(table).filesThatCanHold("id", 100L);
        store.calls.clear();

        assertThat(apply(next(Kind.CHANGES, 100, 100, "new")).updated()).isEqualTo(1);

        assertThat(before).hasSize(4);
        assertThat(store.calls("open")).hasSize(1).isEqualTo(holding);
        assertThat(files())
                .hasSize(4)
                .doesNotContainAnyElementsOf(holding)
                .filteredOn(before::contains)
                .hasSize(3);
        assertThat(lake.kernel(table).filesThatCanHold("id", 100L)).hasSize(1);
    }

    @Test
    void filesBetweenTwoChangedKeysAreNotRead() {
        apply(next(Kind.FULL, 1, 200, LONG_NOTE));
        store.calls.clear();

        apply(next(Kind.CHANGES).csv("id,note", "1,new", "200,new"));

        assertThat(store.calls("open")).hasSize(2);
    }

    @Test
    void unchangedRowsRewriteNothing() {
        apply(next(Kind.FULL, 1, 200, LONG_NOTE));
        List<String> before = files();
        store.calls.clear();

        assertThat(apply(next(Kind.CHANGES, 50, 150, LONG_NOTE)).unchanged()).isEqualTo(101);
        assertThat(apply(next(Kind.FULL, 1, 200, LONG_NOTE)).unchanged()).isEqualTo(200);

        assertThat(store.calls("write")).isEmpty();
        assertThat(files()).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void repeatedSmallMergesLeaveFewFiles() {
        apply(next(Kind.FULL, 0, 0, "first"));
        for (int id = 1; id <= 14; id++) {
            apply(next(Kind.CHANGES, id, id, "more"));
            assertThat(lake.snapshot(table).files().size()).isBetween(1, Packing.MOST_SMALL_FILES);
        }
        assertThat(column("id")).hasSize(15).doesNotHaveDuplicates();
    }

    @Test
    void aSmallTableCostsTwoCallsToOpenAndFourToMerge() {
        apply(next(Kind.FULL, 1, 5, "old"));
        store.calls.clear();

        open();
        assertThat(store.calls).hasSize(2);
        store.calls.clear();
        apply(next(Kind.CHANGES, 1, 1, "new"));

        assertThat(store.calls.stream().map(call -> call.split(" ", 2)[0]))
                .containsExactly("list", "read", "open", "write", "read", "create");
    }

    @Test
    void aFileWhoseRowsAreAllRemovedLeavesNoEmptyOne() {
        apply(next(Kind.FULL, 1, 5, "old").deletes(Deletes.HARD));

        apply(next(Kind.KEYS).csv("id").deletes(Deletes.HARD));

        assertThat(files()).isEmpty();
    }

    @Test
    void aFirstLoadIsACopyThatSharesNothingWithAnotherDestination(@TempDir Path elsewhere) throws IOException {
        Batch batch = next(Kind.FULL, 1, 5, "old").build();
        try (Destination other =
                lake.connect(ObjectStores.open(new StorageLocation.Directory(elsewhere)), Duration.ZERO)) {
            open().apply(batch);
            other.open(batch.table()).apply(batch);
        }
        Path theirs = elsewhere.resolve(table);
        Files.write(theirs.resolve(KernelTable.latest(theirs).files().get(0)), new byte[10]);

        assertThat(column("note")).hasSize(5);
    }

    @Test
    void aWiderTypeRewritesEveryFileAndOlderVersionsStayReadable() {
        apply(next(Kind.FULL)
                .csv("id,amount,due", "1,1.25,0001-01-01")
                .type("amount", "decimal(4,2)")
                .type("due", "date"));
        List<String> before = files();

        apply(next(Kind.CHANGES)
                .csv("id,amount,due", "2,1.125,2026-01-01 10:00:00")
                .type("id", "number")
                .type("amount", "decimal(30,3)")
                .type("due", "timestamp"));

        assertThat(files()).doesNotContainAnyElementsOf(before);
        assertThat(lake.snapshot(table).protocol()).isEqualTo(new Action.Protocol(1, 2, null, null));
        assertThat(column("amount")).containsExactlyInAnyOrder(new BigDecimal("1.250"), new BigDecimal("1.125"));
        assertThat(column("due")).contains(Instant.parse("0001-01-01T00:00:00Z"));
        assertThat(lake.kernel(table).asOf(0).rows().get(0)).containsEntry("due", LocalDate.of(1, 1, 1));
    }

    @Test
    void aNewColumnRewritesNothing() {
        apply(next(Kind.FULL, 1, 1, "old"));
        List<String> before = files();

        apply(next(Kind.CHANGES).csv("id,note,extra", "2,new,x"));

        assertThat(files()).containsAll(before);
        assertThat(column("extra")).containsExactlyInAnyOrder(null, "x");
    }

    @Test
    void namesThatDeltaForbidsAreMappedWithoutCollision() {
        apply(next(Kind.FULL).csv("id,Net Amount,\"a,b;{c}(d)=\",it's.x,filename,s,i", "1,10,odd,quoted,f,s,i"));

        apply(next(Kind.CHANGES).csv("id,net_amount", "1,20"));
        apply(next(Kind.CHANGES).csv("id,net=amount", "1,31"));

        assertThat(lake.rows(table))
                .singleElement()
                .satisfies(row -> assertThat(row)
                        .containsEntry("net_amount", "10")
                        .containsEntry("net_amount_2", "20")
                        .containsEntry("net_amount_3", "31")
                        .containsEntry("a_b__c__d__", "odd")
                        .containsEntry("filename", "f"));
    }

    @Test
    void aVeryWideTableMerges() {
        String header = "id,"
                + IntStream.range(0, 1_200).mapToObj(column -> "c" + column).collect(Collectors.joining(","));
        apply(next(Kind.FULL).csv(header, "1" + ",a".repeat(1_200), "2" + ",a".repeat(1_200)));

        RowCounts counts =
                apply(next(Kind.CHANGES).csv(header, "1" + ",a".repeat(1_199) + ",b", "2" + ",a".repeat(1_200)));

        assertThat(counts).isEqualTo(new RowCounts(0, 1, 1, 0, 0, 0, 0));
        assertThat(column("c1199")).containsExactlyInAnyOrder("a", "b");
    }
}
