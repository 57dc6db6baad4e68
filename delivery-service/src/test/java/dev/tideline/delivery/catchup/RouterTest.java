package dev.tideline.delivery.catchup;

import static dev.tideline.core.batch.Manifest.Kind.CHANGES;
import static dev.tideline.core.batch.Manifest.Kind.FULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.Manifest;
import dev.tideline.core.event.TablePlanned.Instruction;
import dev.tideline.delivery.destination.Cursor;
import dev.tideline.delivery.destination.Position;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RouterTest implements BatchLog {
    private static final Position ABSENT = new Position.Absent();

    private final List<Manifest> log = new ArrayList<>();
    private long archivedUpTo;
    private long purgedUpTo;
    private boolean canExtractAgain = true;
    private boolean everyBatch;
    private Instruction instruction = Instruction.NONE;

    @Test
    void aLaggingDestinationGetsTheBatchesAfterItsCursor() {
        land(FULL, CHANGES, CHANGES);
        assertThat(route(at(1), 3)).isEqualTo("apply [2, 3]");
    }

    @Test
    void aRepeatOrAnOvertakenRunAppliesNothing() {
        land(FULL, CHANGES, CHANGES);
        assertThat(route(at(2), 2)).isEqualTo("apply []");
        assertThat(route(at(3), 2)).isEqualTo("apply []");
    }

    @Test
    void aFullBatchSupersedesThoseBeforeItUnlessReadersWantEach() {
        land(FULL, CHANGES, FULL, CHANGES);
        assertThat(route(at(1), 4)).isEqualTo("apply [3, 4]");
        everyBatch = true;
        assertThat(route(at(1), 4)).isEqualTo("apply [2, 3, 4]");
        instruction = Instruction.RELOAD;
        assertThat(route(at(1), 4)).isEqualTo("apply [3, 4]");
    }

    @Test
    void anAbsentCursorIsFilledFromLandingOrCallsForAFullLoad() {
        land(FULL, CHANGES);
        assertThat(route(ABSENT, 2)).isEqualTo("rebuild [1, 2]");
        archivedUpTo = 1;
        assertThat(route(ABSENT, 2)).isEqualTo("lost above 0");
    }

    @Test
    void aSourceThatCannotExtractAgainReplaysItsArchiveIfThatIsUnbroken() {
        canExtractAgain = false;
        land(CHANGES, CHANGES, CHANGES);
        archivedUpTo = 3;
        assertThat(route(ABSENT, 3)).isEqualTo("rebuild [1, 2, 3]");
        purgedUpTo = 1;
        assertThat(route(ABSENT, 3)).isEqualTo("lost above 0");
    }

    @Test
    void aReplayThatALaterRunOvertookEndsAtTheCursor() {
        canExtractAgain = false;
        instruction = Instruction.RELOAD;
        land(CHANGES, CHANGES, CHANGES);
        assertThat(route(at(3), 2)).isEqualTo("rebuild [1, 2, 3]");
    }

    @Test
    void anUnknownCursorTakesOnlyAFullBatchNumberedAboveIt() {
        land(FULL, FULL, CHANGES, FULL);
        Position unknown = new Position.At(cursor("ours", new BatchRef(2, "another log")));
        assertThat(route(unknown, 2)).isEqualTo("lost above 2");
        assertThat(route(unknown, 3)).isEqualTo("lost above 2");
        assertThat(route(unknown, 4)).isEqualTo("apply [4]");
    }

    @Test
    void aGapInTheArchiveIsNeverSteppedOver() {
        land(FULL, CHANGES, CHANGES);
        archivedUpTo = 3;
        purgedUpTo = 2;
        assertThat(route(at(1), 3)).isEqualTo("lost above 1");
    }

    @Test
    void aSpoiltTableIsRebuilt() {
        land(FULL, CHANGES, FULL);
        archivedUpTo = 1;
        Position spoilt = new Position.Spoilt(cursor("ours", log.get(0).batch()), "truncated");
        assertThat(route(spoilt, 2)).isEqualTo("lost above 1");
        assertThat(route(spoilt, 3)).isEqualTo("rebuild [3]");
    }

    @Test
    void someoneElsesDataIsRefusedUntilItIsAdopted() {
        land(FULL);
        List<Position> strangers =
                List.of(new Position.Foreign("It has rows."), new Position.At(cursor("theirs", new BatchRef(57, "x"))));
        instruction = Instruction.RELOAD;
        assertThat(strangers)
                .allSatisfy(position -> assertThat(route(position, 1)).isEqualTo("refused"));
        instruction = Instruction.ADOPT;
        assertThat(strangers)
                .allSatisfy(position -> assertThat(route(position, 1)).isEqualTo("rebuild [1]"));
    }

    @Override
    public Optional<Manifest> find(BatchRef batch) {
        return log.stream().filter(manifest -> manifest.batch().equals(batch)).findFirst();
    }

    @Override
    public boolean hasFiles(Manifest batch) {
        return batch.batch().number() > purgedUpTo;
    }

    @Override
    public boolean isArchived(BatchRef batch) {
        return batch.number() <= archivedUpTo;
    }

    private void land(Manifest.Kind... kinds) {
        for (Manifest.Kind kind : kinds) {
            BatchRef predecessor =
                    log.isEmpty() ? null : log.get(log.size() - 1).batch();
            log.add(new Manifest(
                    Manifest.VERSION,
                    "t",
                    "M.T",
                    BatchRef.fresh(log.size() + 1L),
                    predecessor,
                    kind,
                    false,
                    List.of(),
                    List.of(),
                    null,
                    List.of(),
                    0,
                    true,
                    null,
                    null,
                    Instant.EPOCH,
                    Instant.EPOCH,
                    "test"));
        }
    }

    private Position at(int number) {
        return new Position.At(cursor("ours", log.get(number - 1).batch()));
    }

    private static Cursor cursor(String installation, BatchRef batch) {
        return new Cursor(Cursor.VERSION, installation, batch, null, null);
    }

    private String route(Position position, int head) {
        Route route = Router.route(
                position, new Goal("ours", log.get(head - 1).batch(), instruction, canExtractAgain, everyBatch), this);
        if (route instanceof Route.Apply apply) {
            return (apply.rebuild() ? "rebuild " : "apply ")
                    + apply.batches().stream()
                            .map(batch -> batch.batch().number())
                            .toList();
        }
        return route instanceof Route.Lost lost ? "lost above " + lost.above() : "refused";
    }
}
