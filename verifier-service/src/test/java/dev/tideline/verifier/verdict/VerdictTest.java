package dev.tideline.verifier.verdict;

import static dev.tideline.testing.RunScript.HEAD;
import static dev.tideline.testing.RunScript.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import dev.tideline.core.Service;
import dev.tideline.core.api.Report;
import dev.tideline.core.api.Report.Finding;
import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.event.Delivered;
import dev.tideline.core.event.DestinationPaused;
import dev.tideline.core.event.Event;
import dev.tideline.core.event.Pass;
import dev.tideline.core.event.TablePlanned.Action;
import dev.tideline.core.event.TablePlanned.Instruction;
import dev.tideline.core.run.RunProgress;
import dev.tideline.core.run.RunState;
import dev.tideline.storage.Landing;
import dev.tideline.testing.RunScript;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private final RunScript run = new RunScript("r1", RunScript.config("", """
            base: {source: erp, tables: [{object: M.A, mute: ROW_SPIKE}]}
            facts: {source: erp, depends_on: [base], tables: [M.X]}
            """));

    @Test
    void aRunIsCompleteWhenEveryTableReachedEveryDestination() {
        Report report = report(allDelivered());
        assertThat(report.headline()).isEqualTo("Complete: 2 of 2 tables delivered");
        assertThat(List.of(report.planned(), report.fired(), report.delivered()))
                .containsOnly(2);
        assertThat(report.rows()).isEqualTo(20);
        assertThat(report.seconds()).isEqualTo(41.2);
    }

    @Test
    void theVerdictDoesNotDependOnTheOrderOrTheRepeatsOfEvents() {
        run.fired("a", "x").delivered("a", "dev").delivered("x", "dev").notDelivered("a", "qa");
        run.then(new Delivered("r1", START, "a", Pass.REGULAR, "qa", 2, RunScript.applied()))
                .notDelivered("x", "qa");
        for (int seed = 0; seed < 50; seed++) {
            List<Event> events = new ArrayList<>(run.events());
            events.addAll(run.events());
            Collections.shuffle(events, new Random(seed));
            RunState state = RunState.empty("r1");
            for (Event event : events) {
                state = state.fold(List.of(Event.fromJson(event.toJson())));
            }
            assertThat(report(RunProgress.of(state), Set.of(), List.of()))
                    .as("seed %d", seed)
                    .isEqualTo(report(run));
        }
    }

    @Test
    void aFailedPushNamesItsDestinationAndWhatItBlocks() {
        Report report = report(
                run.fired("a", "x").delivered("a", "dev").delivered("x", "dev").notDelivered("a", "qa"));
        assertThat(report.headline()).isEqualTo("Failed at qa: 0 of 2 tables delivered");
        assertThat(named(report.problems())).containsExactly("STORAGE_UNREACHABLE a qa", "BLOCKED x qa");
        assertThat(report.problems().get(1).message()).contains("because a,");
    }

    @Test
    void aSilentExtractorLeavesTablesNeverFired() {
        Report report = report(run.due("a").progress(), Set.of(Service.EXTRACTOR), List.of());
        assertThat(named(report.problems()))
                .containsExactly("SERVICE_SILENT null null", "NEVER_FIRED a null", "NEVER_FIRED x null");
    }

    @Test
    void aSilentDeliveryLeavesTablesUndeliveredAndALongJobBlameless() {
        Report report =
                report(run.fired("a").delivered("a", "dev").due("x").progress(), Set.of(Service.DELIVERY), List.of());
        assertThat(named(report.problems())).containsExactly("SERVICE_SILENT null null", "NOT_DELIVERED a qa");
    }

    @Test
    void aPausedDestinationIsAWarningAndItsBatchesMayWait() {
        run.then(new DestinationPaused("r1", START, "qa"))
                .fired("a", "x")
                .delivered("a", "dev")
                .delivered("x", "dev");
        Report report = report(run.progress(), Set.of(), leftovers(file("a", HEAD)));
        assertThat(report.status()).isEqualTo(Report.Status.COMPLETE);
        assertThat(named(report.warnings())).containsExactly("DESTINATION_PAUSED null qa");
    }

    @Test
    void aTableThatWasOnlyCheckedIsListedOnlyIfItsCursorIsAtFault() {
        run.plan("a", Action.CHECK, Instruction.NONE, null).plan("x", Action.CHECK, Instruction.NONE, null);
        for (String table : List.of("a", "x")) {
            run.outcome(table, Pass.REGULAR, "dev", new Delivered.Applied(0, 0, null, List.of(), null));
        }
        Report report = report(run.notDelivered("a", "qa"));
        assertThat(report.headline()).isEqualTo("Failed at qa: nothing was due");
        assertThat(report.tables()).extracting(Report.Table::name).containsExactly("a");
    }

    @Test
    void aDestinationThatCouldNotBeRefilledIsAProblem() {
        run.fired("a").delivered("a", "dev").outcome("a", Pass.REGULAR, "qa", new Delivered.NeedsFull(0, "wiped"));
        run.fired("x").delivered("x", "dev").fired("a", Pass.RELOAD, ErrorCode.EXTRACT_FAILED);
        assertThat(named(report(run).problems()))
                .containsExactly("EXTRACT_FAILED a null", "NOT_REFILLED a qa", "BLOCKED x qa");
    }

    @Test
    void whatIsLeftInLandingIsAProblemWhateverDeliverySaid() {
        allDelivered();
        assertThat(named(leftovers(file("a", HEAD), file("removed", HEAD), file(null, null))))
                .containsExactlyInAnyOrder(
                        "LEFT_IN_LANDING a null", "LEFT_IN_LANDING removed null", "LEFT_IN_LANDING null null");
        assertThat(leftovers(file("a", BatchRef.fresh(HEAD.number() + 1)), file("resting", HEAD)))
                .isEmpty();
    }

    @Test
    void aWarningCanBeMutedForItsTable() {
        Problem spike = new Problem(ErrorCode.ROW_SPIKE, "Many.");
        Report report = report(
                allDelivered().progress(),
                Set.of(),
                List.of(Finding.of(spike, "a", null), Finding.of(spike, "x", null)));
        assertThat(report.status()).isEqualTo(Report.Status.COMPLETE);
        assertThat(named(report.warnings())).containsExactly("ROW_SPIKE x null");
    }

    private RunScript allDelivered() {
        return run.fired("a", "x").delivered("a", "dev", "qa").delivered("x", "dev", "qa");
    }

    private List<Finding> leftovers(Landing.Waiting... files) {
        return Leftovers.of(run.progress(), Stream.of(files));
    }

    private static Landing.Waiting file(String table, BatchRef batch) {
        return new Landing.Waiting("pending/" + table + "/" + batch, table, batch, START.minusSeconds(1));
    }

    private static Report report(RunScript script) {
        return report(script.progress(), Set.of(), List.of());
    }

    private static Report report(RunProgress progress, Set<Service> silent, List<Finding> observed) {
        return Verdict.of(progress, silent, Duration.ofMinutes(5), observed, START.plusMillis(41_200));
    }

    private static List<String> named(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.code() + " " + finding.table() + " " + finding.destination())
                .toList();
    }
}
