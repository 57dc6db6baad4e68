package dev.tideline.extractor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.event.Abort;
import dev.tideline.core.event.Due;
import dev.tideline.core.event.Event;
import dev.tideline.core.event.Fired;
import dev.tideline.core.event.Heartbeat;
import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.SimulatorOptions;
import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.data.Column;
import dev.tideline.simulator.data.StoreDefinition;
import dev.tideline.simulator.ess.Request;
import dev.tideline.simulator.ess.State;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two replicas of the built service, between real Kafka and PostgreSQL. */
@Timeout(120)
class ExtractorIT {
    private static final List<String> LOCKED_OUT =
            IntStream.range(0, 30).mapToObj(i -> "locked" + i).toList();

    @TempDir
    static Path folder;

    private static FusionSimulator fusion;
    private static FusionSimulator strict;
    private static Deployment service;

    @BeforeAll
    static void start() throws Exception {
        fusion = FusionSimulator.start(SimulatorOptions.quick().withoutCatalog());
        strict = FusionSimulator.start(SimulatorOptions.quick().withoutCatalog());
        List<String> tables = List.of("joined", "aborted", "killed", "dropped");
        tables.forEach(name -> define(fusion, name, name.equals("killed") ? 1_500 : 10));
        LOCKED_OUT.forEach(name -> define(strict, name, 10));
        Files.writeString(folder.resolve("password"), "not-the-password");
        Files.createDirectory(folder.resolve("dropped"));
        service = new Deployment(folder, """
                sources:
                  erp: {type: bicc, url: '%s', username: svc_bicc, password: %s, poll: 100ms}
                  strict: {type: bicc, url: '%s', username: svc_bicc, password: '${file:password}', poll: 100ms}
                  files: {type: bicc-files, url: ./dropped}
                destinations: {dev: {type: files, url: ./dev}}
                report: {deadline: 2s}
                groups:
                  a: {source: erp, tables: [Demo.joined, Demo.aborted, Demo.killed]}
                  b: {source: strict, tables: [Demo.%s]}
                  c: {source: files, tables: [Demo.dropped]}
                """.formatted(
                        fusion.url(), fusion.password(), strict.url(), String.join(", Demo.", LOCKED_OUT)));
    }

    @AfterAll
    static void stop() throws InterruptedException {
        fusion.close();
        strict.close();
        service.stop();
    }

    @Test
    void eachRunThatJoinsGetsTheOneExtractsAnswerOnce() {
        Due first = service.due("first", "e1", "joined");
        service.send(first, first, service.due("during", "e1", "joined"));
        Fired answer = service.awaitFired("first", 1).get(0);
        service.send(first, service.due("after", "e1", "joined"));

        assertThat(answer.failure()).isNull();
        assertThat(answer.landed().rows()).isEqualTo(5);
        for (String run : List.of("during", "after", "first")) {
            assertThat(service.awaitFired(run, 1))
                    .extracting(Fired::head, Fired::landed)
                    .containsExactly(tuple(answer.head(), answer.landed()));
        }
        assertThat(fusion.requests("joined")).hasSize(1);
    }

    @Test
    void anAbortIsAnsweredWhetherItComesLastOrFirst() {
        fusion.faults().once(Fault.HANGING_JOB, "aborted");
        service.send(service.due("long", "e2", "aborted"));
        service.await(
                event -> event instanceof Heartbeat
                        && event.run().equals("long")
                        && !fusion.requests("aborted").isEmpty(),
                1);

        service.send(
                new Abort("long", Instant.now(), "aborted", "e2"),
                new Abort("early", Instant.now(), "aborted", "e3"),
                service.due("early", "e3", "aborted"));

        for (String run : List.of("long", "early")) {
            assertThat(service.awaitFired(run, 1).get(0).failure().code()).isEqualTo(ErrorCode.RUN_CANCELLED);
        }
        assertThat(fusion.requests("aborted")).extracting(Request::state).containsExactly(State.CANCELLED);
    }

    @Test
    void aRequestOutlivesTheReplicasThatWereKilled() throws Exception {
        service.send(service.due("crash", "e4", "killed"));
        while (fusion.requests("killed").stream().noneMatch(request -> request.state() == State.RUNNING)) {
            Thread.sleep(10);
        }

        service.killAndRestart();

        assertThat(service.awaitFired("crash", 1).get(0).landed().rows()).isEqualTo(5);
        assertThat(fusion.requests("killed")).hasSize(1);
    }

    @Test
    void aWrongPasswordCostsOneFailedLoginUntilCheckOrANewSecret() throws Exception {
        assertThat(runStrict("wrong")).containsOnly("SOURCE_LOGIN_REFUSED");
        assertThat(runStrict("still-wrong")).containsOnly("SOURCE_LOGIN_REFUSED");
        assertThat(strict.account().failedLogins()).isEqualTo(1);

        assertThat(service.check().results())
                .filteredOn(result -> result.subject().equals("source strict"))
                .extracting(result -> result.problem().code())
                .containsExactly(ErrorCode.SOURCE_LOGIN_REFUSED);
        assertThat(strict.account().failedLogins()).isEqualTo(2);

        for (int hoursLater = 1; hoursLater <= 3; hoursLater++) {
            service.sql("UPDATE extractor.refused_login SET refused_at = refused_at - interval '5 hours'");
            runStrict("later-" + hoursLater);
        }
        assertThat(strict.account().failedLogins()).isEqualTo(4);

        Files.writeString(folder.resolve("password"), strict.password());
        assertThat(runStrict("mended")).containsOnly("landed");
        strict.account().changePassword("changed-in-fusion");
        assertThat(runStrict("expired")).containsOnly("SOURCE_LOGIN_REFUSED");
        assertThat(strict.account().failedLogins()).isEqualTo(5);
    }

    @Test
    void droppedFilesLandAndAreCounted() throws Exception {
        fusion.drop(folder.resolve("dropped"), dev.tideline.simulator.Drop.full(List.of("dropped")));

        service.send(service.due("files", "e5", "dropped"));

        assertThat(service.awaitFired("files", 1).get(0).head().number()).isEqualTo(1);
        assertThat(service.metrics()).contains("tideline_extracted_rows_total{source=\"files\"} 5.0");
    }

    private static List<String> runStrict(String run) {
        service.send(LOCKED_OUT.stream()
                .map(table -> service.due(run, run + table, table))
                .toArray(Event[]::new));
        return service.awaitFired(run, LOCKED_OUT.size()).stream()
                .map(fired -> fired.failure() == null
                        ? "landed"
                        : fired.failure().code().name())
                .toList();
    }

    private static void define(FusionSimulator pod, String name, int seconds) {
        pod.define(StoreDefinition.of("Demo." + name, Column.integer("Id").asKey(), Column.lastUpdate("Stamp"))
                .withGeneratedRows(5)
                .withDuration(Duration.ofSeconds(seconds)));
    }
}
