package dev.tideline.cli;

import static dev.tideline.core.api.RunView.Status.COMPLETE;
import static dev.tideline.core.api.RunView.Status.FAILED;
import static dev.tideline.core.api.RunView.Status.OVERDUE;
import static dev.tideline.core.api.RunView.Status.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.cli.ScriptedPlanner.Request;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Json;
import dev.tideline.core.Problem;
import dev.tideline.core.api.CheckReply;
import dev.tideline.core.api.Report;
import dev.tideline.core.api.RunRequest;
import dev.tideline.core.api.RunView;
import dev.tideline.core.event.TablePlanned.Instruction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerCommandsTest {
    private ScriptedPlanner planner;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        planner = new ScriptedPlanner();
    }

    @AfterEach
    void stop() {
        planner.close();
    }

    @Test
    void jsonLeavesOnlyTheReportOnStandardOutput() {
        planner.answers(run(RUNNING), run(COMPLETE), report());

        Outcome outcome = planner.call(true, "--json", "run", "--force", "--table", "a", "--table", "b");

        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).isEqualTo(Json.write(report()) + "\n");
        assertThat(outcome.err())
                .contains("2 tables due, 2 extracted, 1 delivered")
                .doesNotContain("\033");
        assertThat(planner.requests).extracting(Request::authorization).containsOnly("Bearer " + ScriptedPlanner.KEY);
        assertThat(trigger())
                .extracting(RunRequest::tables, RunRequest::force)
                .containsExactly(List.of("a", "b"), true);
    }

    @Test
    void aScreenGetsABarForEachDestinationAndThenTheSummary() {
        planner.answers(run(RUNNING), run(COMPLETE), report());

        assertThat(planner.call(true, "run").out())
                .containsPattern("qa +\\S{30}  1/2")
                .containsSubsequence("\033[3A\033[J", "Run r1 complete in 1.5s");
    }

    @Test
    void aTriggerWhoseAnswerIsLostIsRepeatedWithTheSameKey() {
        planner.hangsUp().answers(run(COMPLETE), report());

        assertThat(planner.call("run").status()).isZero();
        assertThat(trigger().key()).isNotBlank();
        assertThat(planner.requests.get(1)).isEqualTo(planner.requests.get(0));
    }

    @Test
    void aRetryWhoseAnswerIsLostIsNotRepeated() {
        planner.hangsUp();

        assertThat(planner.call("retry", "r1").status()).isEqualTo(1);
        assertThat(planner.requests).hasSize(1);
    }

    @Test
    void pollingOutlastsARestart() {
        planner.answers(run(RUNNING)).hangsUp().refuses(503, "Starting.").answers(run(COMPLETE), report());

        assertThat(planner.call("run").status()).isZero();
    }

    @Test
    void givesUpWhenThePlannerStaysAwayPastTheDeadline() throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), "report: {deadline: 300ms}");
        planner.answers(run(RUNNING)).hangsUp();

        Outcome outcome = planner.call("run", "-f", file.toString());

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("is not answering");
    }

    @Test
    void anOverdueRunIsAProblem() {
        planner.answers(run(RUNNING), run(OVERDUE));

        Outcome outcome = planner.call("run");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("verifier");
    }

    @Test
    void likeProblemsShareOneLine() {
        planner.answers(
                run(FAILED),
                report(IntStream.range(0, 205)
                        .mapToObj(i -> Report.Finding.of(
                                new Problem(ErrorCode.SAS_EXPIRED, "The SAS has expired."), "t" + i, "qa"))
                        .toArray(Report.Finding[]::new)));

        Outcome outcome = planner.call("run");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).startsWith("Run r1 FAILED").endsWith("""
                SAS_EXPIRED
                  205 tables (t0, t1, t2 and 202 more) at qa: The SAS has expired.
                  Likely cause: %s
                  Next step: %s
                """.formatted(
                        ErrorCode.SAS_EXPIRED.likelyCause(), ErrorCode.SAS_EXPIRED.nextStep()));
    }

    @Test
    void aServersTextCannotSteerTheTerminal() {
        planner.answers(report(
                        Report.Finding.of(new Problem(ErrorCode.EXTRACT_FAILED, "a\033[2Jb\r\nc\u009bd"), "t", null)))
                .refuses(404, "no\033]0;title\007");

        assertThat(planner.call("report", "r1").out()).contains("t: a [2Jb c d");
        assertThat(planner.call("report", "r2").err()).isEqualTo("no ]0;title \n");
    }

    @ParameterizedTest
    @CsvSource({"401, TIDELINE_API_KEY", "404, There is no such table.", "302, There is no such table."})
    void aRefusalOrARedirectEndsTheCall(int status, String explanation) {
        planner.refuses(status, "There is no such table.");

        Outcome outcome = planner.call("pause", "--table", "a b/../c");

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(explanation);
        assertThat(planner.requests).extracting(Request::line).containsExactly("POST /api/tables/a%20b%2F..%2Fc/pause");
    }

    @ParameterizedTest
    @CsvSource({
        "reload --table t, RELOAD",
        "adopt --table t, ADOPT",
        "approve t, APPROVE_DELETE",
        "reject t, REJECT_DELETE"
    })
    void anInstructionIsARunOfItsTables(String call, Instruction instruction) {
        planner.answers(run(COMPLETE), report());

        assertThat(planner.call(call.split(" ", -1)).status()).isZero();
        assertThat(trigger())
                .extracting(RunRequest::tables, RunRequest::instruction)
                .containsExactly(List.of("t"), instruction);
    }

    @ParameterizedTest
    @CsvSource({
        "reload",
        "adopt",
        "adopt --all --table t",
        "pause",
        "report --csv --html",
        "up",
        "demo",
        "rnu",
        "check --offline --probe"
    })
    void aWrongCallReachesNoPlanner(String call) {
        planner.answers(run(COMPLETE), report());

        assertThat(planner.call(call.split(" ", -1)).status()).isEqualTo(2);
        assertThat(planner.requests).isEmpty();
    }

    @Test
    void anUnusableKeyIsNotEchoed() {
        Outcome outcome =
                Outcome.of(false, Map.of("TIDELINE_API_KEY", "top\nsecret"), "--server", planner.url(), "runs");

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("TIDELINE_API_KEY").doesNotContain("secret");
    }

    @Test
    void reportMeansTheLastRunThatEnded() {
        planner.answers(List.of(run("r2", RUNNING), run(COMPLETE)), report(), "a,b\r\n");

        assertThat(planner.call("report", "--csv").out()).isEqualTo("a,b\r\n");
        assertThat(planner.requests).extracting(Request::line).endsWith("GET /api/runs/r1/report.csv");
    }

    @Test
    void cancelDoesNotGuessBetweenTwoRuns() {
        planner.answers(List.of(run("r2", RUNNING), run(RUNNING)));

        assertThat(planner.call("cancel").err()).contains("r2, r1");
        assertThat(planner.requests).hasSize(1);
    }

    @Test
    void checkFailsOnAProblemAndKeepsTranscriptsInTheHome() throws IOException {
        planner.answers(new CheckReply(
                List.of(
                        new CheckReply.Result("destination dev", "write", null),
                        new CheckReply.Result(
                                "destination qa", "write", new Problem(ErrorCode.SAS_EXPIRED, "It expired."))),
                Map.of("../erp", "the exchange")));

        Outcome outcome = planner.call("check", "--probe", "--home", folder.toString());

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out())
                .contains("ok  destination dev: write", "destination qa (write): It expired.", "1 of 2 checks FAILED");
        try (Stream<Path> saved = Files.list(folder.resolve("probes"))) {
            assertThat(saved).singleElement().satisfies(file -> assertThat(file).hasContent("the exchange"));
        }
    }

    private RunRequest trigger() {
        return Json.read(planner.requests.get(0).body(), RunRequest.class);
    }

    private static RunView run(RunView.Status status) {
        return run("r1", status);
    }

    private static RunView run(String id, RunView.Status status) {
        List<RunView.Destination> destinations = List.of(new RunView.Destination("qa", 2, 1, 0, false));
        return new RunView(id, status, "api", Instant.EPOCH, 2, 0, 2, 1, 0, 10, destinations, List.of());
    }

    private static Report report(Report.Finding... problems) {
        Report.Status status = problems.length == 0 ? Report.Status.COMPLETE : Report.Status.FAILED;
        return new Report(
                1, "r1", status, "api", Instant.EPOCH, 1.5, 2, 2, 2, 0, 10, List.of(), List.of(problems), List.of());
    }
}
