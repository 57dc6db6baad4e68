package dev.tideline.delivery.catchup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.Manifest;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.config.TableDefinition.Deletes;
import dev.tideline.delivery.decode.TestBatch;
import dev.tideline.delivery.destination.Batch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LaterExtractsTest implements BatchLog {
    private final List<Manifest> log = Stream.of(
                    new TestBatch("t", 1, Kind.CHANGES),
                    new TestBatch("t", 2, Kind.KEYS),
                    new TestBatch("t", 3, Kind.CHANGES),
                    new TestBatch("t", 4, Kind.CHANGES).lateFromHour(0.5),
                    new TestBatch("t", 5, Kind.KEYS))
            .map(batch -> batch.build().manifest())
            .toList();

    @Test
    void areTheLaterIncrementsAndTheLatestKeys() {
        assertThat(laterThan(sixth().lateFromHour(1.5))).containsExactly(3L, 5L);
    }

    @Test
    void keysCountForNothingWhereDeletesAreOff() {
        assertThat(laterThan(sixth().lateFromHour(1.5).deletes(Deletes.OFF))).containsExactly(3L);
    }

    @Test
    void aBatchInOrderHasNone() {
        assertThat(laterThan(sixth())).isEmpty();
    }

    @Override
    public Optional<Manifest> find(BatchRef batch) {
        return Optional.of(log.get((int) batch.number() - 1));
    }

    @Override
    public boolean hasFiles(Manifest batch) {
        return true;
    }

    @Override
    public boolean isArchived(BatchRef batch) {
        return true;
    }

    private static TestBatch sixth() {
        return new TestBatch("t", 6, Kind.CHANGES);
    }

    private List<Long> laterThan(TestBatch source) {
        Batch batch = source.build();
        return LaterExtracts.of(batch.manifest(), batch.table(), this).stream()
                .map(later -> later.batch().number())
                .toList();
    }
}
