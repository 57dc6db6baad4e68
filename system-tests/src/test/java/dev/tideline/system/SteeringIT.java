package dev.tideline.system;

import static dev.tideline.system.Expect.complete;
import static dev.tideline.system.Expect.eventually;
import static dev.tideline.system.Expect.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Service;
import dev.tideline.core.api.Report;
import dev.tideline.core.api.RunRequest;
import dev.tideline.core.api.RunView;
import dev.tideline.core.event.TablePlanned.Instruction;
import dev.tideline.simulator.Drop;
import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.SimulatorOptions;
import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.ess.Request;
import dev.tideline.stack.Replica;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Triggers and an operator's commands, with two planners. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SteeringIT {
    /** Its hour is never that of UTC. */
    private static final ZoneId ZONE = ZoneId.of("Asia/Kathmandu");

    @TempDir
    static Path folder;

    private static FusionSimulator fusion;
    private static Installation tideline;

    @BeforeAll
    static void start() {
        fusion = FusionSimulator.start(SimulatorOptions.defaults().withoutCatalog());
        Stream.of(
                        "Once",
                        "Daily",
                        "Endless",
                        "Paused",
                        "Resting",
                        "Reloaded",
                        "Wiped",
                        "Taken",
                        "Restored",
                        "Dark",
                        "Wave1",
                        "Wave2",
                        "Wave3",
                        "Replayed")
                .forEach(name -> Notes.define(fusion, name, 5));
        Notes.define(fusion, "Shared", 5, Duration.ofSeconds(3));
        LocalTime now = LocalTime.now(ZONE).truncatedTo(ChronoUnit.MINUTES);
        tideline = new Installation(
                folder,
                String.format(
                        """
                sources:
                  erp: %s
                  night: %s
                  tidal: %s
                  bucket: {type: bicc-files, url: bucket}
                destinations:
                  dev: {type: files, url: dev}
                  qa: {type: files, url: qa}
                groups:
                  once: {source: erp, tables: [TestAM.Once]}
                  daily: {source: erp, every: 24h, tables: [TestAM.Daily]}
                  shared: {source: erp, tables: [TestAM.Shared]}
                  endless: {source: erp, tables: [TestAM.Endless]}
                  paused: {source: erp, tables: [TestAM.Paused, TestAM.Resting]}
                  reloaded: {source: erp, tables: [TestAM.Reloaded]}
                  wiped: {source: erp, every: 24h, tables: [TestAM.Wiped]}
                  taken: {source: erp, tables: [TestAM.Taken]}
                  restored: {source: erp, tables: [TestAM.Restored]}
                  dark: {source: night, tables: [TestAM.Dark]}
                  waves: {source: tidal, tables: [TestAM.Wave1, TestAM.Wave2, TestAM.Wave3]}
                  replayed: {source: bucket, tables: [TestAM.Replayed]}
                """,
                        Installation.source(fusion, ""),
                        Installation.source(
                                fusion,
                                String.format(
                                        "blackout: [{from: \"%s\", to: \"%s\", zone: %s}]",
                                        now.minusHours(1), now.plusHours(1), ZONE)),
                        Installation.source(fusion, "firing: waves, ceiling: 2, gap: 1s")),
                Service.PLANNER);
    }

    @AfterAll
    static void stop() {
        tideline.close();
        fusion.close();
    }

    @Test
    void everyRouteIsClosedWithoutItsKey() {
        URI runs = tideline.stack.url().resolve("/api/runs");
        assertThat(Http.send("POST", runs, "", "").statusCode()).isEqualTo(401);
        assertThat(Http.send("GET", runs, "a guess", "").statusCode()).isEqualTo(401);
        assertThat(Http.send("GET", runs, tideline.stack.apiKey(), "").statusCode())
                .isEqualTo(200);
        for (Service service : List.of(Service.EXTRACTOR, Service.DELIVERY, Service.VERIFIER)) {
            URI check = tideline.stack.replicas(service).get(0).url().resolve("/internal/check");
            assertThat(Http.send("POST", check, tideline.stack.apiKey(), "{}").statusCode())
                    .isEqualTo(401);
        }
    }

    @Test
    void aMisspeltRequestStartsNothing() {
        URI runs = tideline.stack.url().resolve("/api/runs");
        Map.of(
                        "{\"table\": [\"once\"]}",
                        "Unknown field table",
                        "{\"tables\": [\"onec\"]}",
                        "no table named onec",
                        "{",
                        "JSON")
                .forEach((body, complaint) -> {
                    HttpResponse<String> reply = Http.send("POST", runs, tideline.stack.apiKey(), body);
                    assertThat(reply.statusCode()).isEqualTo(400);
                    assertThat(reply.body()).contains(complaint);
                });
    }

    @Test
    void aTriggerRepeatedAtBothReplicasStartsOneRun() {
        RunRequest request = Installation.request(Instruction.NONE, "once");
        List<Replica> planners = tideline.stack.replicas(Service.PLANNER);
        List<RunView> answers = IntStream.range(0, 6)
                .parallel()
                .mapToObj(i -> tideline.client(planners.get(i % 2).url()).trigger(request))
                .toList();

        assertThat(answers)
                .extracting(RunView::run)
                .containsOnly(complete(tideline.report(answers.get(0))).run());
        assertThat(fusion.requests("Once")).hasSize(1);
    }

    @Test
    void aTableThatIsNotDueIsOnlyCheckedUnlessForced() {
        assertThat(complete(tideline.run("daily")).planned()).isEqualTo(1);
        Report idle = complete(tideline.run("daily"));
        assertThat(List.of(idle.planned(), idle.checked())).containsExactly(0, 1);
        assertThat(complete(tideline.tideline("run", "--table", "daily", "--force", "--json")
                                .report())
                        .planned())
                .isEqualTo(1);
        assertThat(fusion.requests("Daily")).hasSize(2);
    }

    @Test
    void aRunJoinsTheExtractInFlight() {
        RunView first = tideline.start("shared");
        RunView second = tideline.start("shared");
        assertThat(List.of(
                        complete(tideline.report(first)).rows(),
                        complete(tideline.report(second)).rows()))
                .containsOnly(5L);
        assertThat(fusion.requests("Shared")).hasSize(1);
    }

    @Test
    void cancellingARunCancelsItsJob() {
        fusion.faults().once(Fault.HANGING_JOB, "Endless");
        RunView run = tideline.start("endless");
        eventually(() -> assertThat(fusion.requests("Endless")).hasSize(1));

        assertThat(tideline.tideline("cancel", run.run()).status()).isZero();

        Report cancelled = tideline.report(run);
        problem(cancelled, ErrorCode.RUN_CANCELLED);
        eventually(() -> assertThat(fusion.cancelledRequests()).containsAll(fusion.requests("Endless")));
        complete(tideline.tideline("retry", cancelled.run(), "--json").report());
        assertThat(delivered("dev", "endless").notes()).hasSize(5);
    }

    @Test
    void aPausedTableRestsAndAPausedDestinationCatchesUp() {
        assertThat(tideline.tideline("pause", "--table", "resting", "--destination", "qa")
                        .status())
                .isZero();
        complete(tideline.run("paused"));
        Notes.put(fusion.store("Paused"), 6, "while qa is paused");
        Report paused = complete(tideline.run("paused"));
        tideline.api.setPaused("destinations", "qa", false);

        assertThat(paused.warnings()).extracting(Report.Finding::code).containsExactly(ErrorCode.DESTINATION_PAUSED);
        assertThat(fusion.requests("Resting")).isEmpty();
        assertThat(delivered("qa", "paused").manifests()).isEmpty();
        assertThat(tideline.table("paused").highWatermark()).isNull();

        complete(tideline.run("paused"));
        assertThat(delivered("qa", "paused").manifests())
                .hasSize(3)
                .isEqualTo(delivered("dev", "paused").manifests());
        assertThat(tideline.table("paused").highWatermark()).isNotNull();
    }

    @Test
    void aReloadOfATableGroupOrSourceIsOneFullLoad() {
        complete(tideline.run("reloaded"));
        complete(tideline.tideline("reload", "--table", "reloaded", "--json").report());
        complete(tideline.run("reloaded"));
        complete(tideline.report(tideline.api.trigger(Installation.request(Instruction.RELOAD, "reloaded"))));
        assertThat(delivered("dev", "reloaded").manifests())
                .extracting(manifest -> manifest.kind().word())
                .containsExactly("full", "full", "changes", "full");
    }

    @Test
    void aWipedDestinationFillsItselfThoughTheTableIsNotDue() throws IOException {
        complete(tideline.run("wiped"));
        wipe("qa", "wiped");

        Report report = complete(tideline.run("wiped"));

        assertThat(report.warnings()).extracting(Report.Finding::code).containsExactly(ErrorCode.RELOADED);
        assertThat(delivered("qa", "wiped").notes()).isEqualTo(Notes.of(fusion.store("Wiped")));
    }

    @Test
    void droppedFilesRefillAWipedDestinationFromTheArchiveWhileThatIsUnbroken() throws IOException {
        fusion.drop(folder.resolve("bucket"), Drop.full(List.of("Replayed")));
        Notes.put(fusion.store("Replayed"), 6, "later");
        fusion.drop(folder.resolve("bucket"), Drop.incremental(List.of("Replayed")));
        complete(tideline.run("replayed"));

        wipe("qa", "replayed");
        complete(tideline.run("replayed"));
        assertThat(delivered("qa", "replayed").manifests())
                .hasSize(2)
                .isEqualTo(delivered("dev", "replayed").manifests());

        wipe("qa", "replayed");
        Folders.empty(tideline.landing("archive/replayed"));
        assertThat(problem(tideline.run("replayed"), ErrorCode.FULL_EXTRACT_NEEDED)
                        .destination())
                .isEqualTo("qa");
    }

    @Test
    void aCursorThatTheLogNoLongerKnowsBringsAFullLoadNumberedAboveIt() throws IOException {
        for (int run = 0; run < 3; run++) {
            complete(tideline.run("restored"));
        }
        for (String area : List.of("log/restored", "archive/restored", "notes/bicc/tables/restored")) {
            Folders.empty(tideline.landing(area));
        }

        assertThat(Expect.table(complete(tideline.run("restored")), "restored").batch())
                .isEqualTo(4);
        assertThat(Folders.files(tideline.landing("pending/restored"))).isEmpty();
    }

    @Test
    void someoneElsesDataIsRefusedUntilItIsAdopted() {
        Folders.write(folder.resolve("qa/taken/theirs.csv"), "not from Tideline");
        assertThat(problem(tideline.run("taken"), ErrorCode.FOREIGN_DATA).destination())
                .isEqualTo("qa");
        assertThat(delivered("qa", "taken").manifests()).isEmpty();

        complete(tideline.tideline("adopt", "--table", "taken", "--json").report());
        assertThat(delivered("qa", "taken").notes()).hasSize(5);
    }

    @Test
    void aRunWaitsOutABlackoutAndSaysSo() {
        RunView run = tideline.start("dark");
        complete(tideline.run("waves"));
        assertThat(tideline.view(run).notes()).singleElement().asString().startsWith("night is in a blackout until");
        assertThat(fusion.requests("Dark")).isEmpty();
        problem(tideline.report(tideline.api.cancel(run.run())), ErrorCode.NEVER_FIRED);
    }

    @Test
    void aWaveStartsOnlyAGapAfterTheLastHasEnded() {
        complete(tideline.tideline("reload", "--source", "tidal", "--json").report());
        Instant third = latest("Wave3").submittedAt();
        assertThat(List.of(latest("Wave1"), latest("Wave2")))
                .allSatisfy(
                        request -> assertThat(request.endedAt().orElseThrow().plusSeconds(1))
                                .isBefore(third));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void bothReplicasFireTheScheduleInItsZoneAsOneRunAndTheArchiveAges() {
        int hour = LocalTime.now(ZONE).getHour();
        assertThat(Folders.files(tideline.landing("archive"))).isNotEmpty();
        RunView outdated = tideline.start("dark");
        tideline.reconfigure(yaml -> yaml.replaceAll("(?m)^  (dark|replayed):.*\n", "")
                + String.format(
                        "schedule: {cron: \"* %d,%d * * *\", zone: %s}%nlanding: {archive_retention: 1s}%n",
                        hour, (hour + 1) % 24, ZONE));

        problem(tideline.report(outdated), ErrorCode.RUN_CANCELLED);
        eventually(() -> assertThat(scheduledRuns()).isNotEmpty());
        scheduledRuns().forEach(run -> complete(tideline.report(run)));

        assertThat(scheduledRuns())
                .extracting(run -> run.startedAt().truncatedTo(ChronoUnit.MINUTES))
                .doesNotHaveDuplicates();
        assertThat(tideline.api.tables())
                .extracting(table -> table.definition().name())
                .doesNotContain("dark");
        eventually(() -> assertThat(tideline.landing("archive/once")).doesNotExist());
    }

    private static List<RunView> scheduledRuns() {
        return tideline.api.runs(10).stream()
                .filter(run -> run.trigger().equals("schedule"))
                .toList();
    }

    private static Request latest(String store) {
        List<Request> requests = fusion.requests(store);
        return requests.get(requests.size() - 1);
    }

    private static void wipe(String destination, String table) throws IOException {
        Folders.empty(folder.resolve(destination).resolve(table));
        Files.delete(folder.resolve(destination).resolve("_tideline/" + table + ".json"));
    }

    private static DeliveredFiles delivered(String destination, String table) {
        return new DeliveredFiles(folder.resolve(destination).resolve(table));
    }
}
