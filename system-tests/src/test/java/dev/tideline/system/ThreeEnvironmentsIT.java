package dev.tideline.system;

import static dev.tideline.system.Expect.complete;
import static dev.tideline.system.Expect.problem;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Service;
import dev.tideline.core.api.Report;
import dev.tideline.core.config.AzureLogin;
import dev.tideline.core.config.Config;
import dev.tideline.core.config.ConfigFile;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.core.config.TableDefinition;
import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.SimulatorOptions;
import dev.tideline.simulator.data.Catalog;
import dev.tideline.simulator.extract.ProducedFile;
import dev.tideline.stack.Replica;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.ObjectStores;
import dev.tideline.storage.StoredObject;
import dev.tideline.testing.Azurite;
import dev.tideline.testing.TcpProxy;
import jakarta.mail.BodyPart;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The main job: 205 PVOs to three Azure containers, with two extractors and two delivery replicas. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ThreeEnvironmentsIT {
    private static final int CONNECTIONS = 6;

    private record Environment(String container, TcpProxy proxy) {}

    private static final Azurite AZURITE = Azurite.shared();
    private static final Map<String, Environment> ENVIRONMENTS = new LinkedHashMap<>();

    @TempDir
    static Path folder;

    private static FusionSimulator fusion;
    private static GreenMail smtp;
    private static Installation tideline;
    private static Config config;
    private static Report first;

    @BeforeAll
    static void runOnce() {
        fusion = FusionSimulator.start(SimulatorOptions.quick().speed(100));
        smtp = new GreenMail(ServerSetupTest.SMTP.dynamicPort());
        smtp.start();
        Stream.of("dev", "test", "qa")
                .forEach(name ->
                        ENVIRONMENTS.put(name, new Environment(AZURITE.newContainer(), new TcpProxy(AZURITE.port()))));
        tideline = new Installation(folder, yaml(), Service.EXTRACTOR, Service.DELIVERY);
        config = ConfigFile.load(folder.resolve("tideline.yaml"));
        first = tideline.run();
    }

    @AfterAll
    static void stop() {
        tideline.close();
        ENVIRONMENTS.values().forEach(environment -> environment.proxy().close());
        smtp.stop();
        fusion.close();
    }

    @Test
    @Order(1)
    void everyFileReachesEveryContainerByteForByteAndLeavesLanding() {
        complete(first);
        assertThat(List.of(first.planned(), first.fired(), first.delivered())).containsOnly(205);
        assertThat(first.tables())
                .allSatisfy(table -> assertThat(table.rows())
                        .isEqualTo(fusion.store(table.object()).rowCount()));
        ENVIRONMENTS.keySet().forEach(ThreeEnvironmentsIT::assertHoldsEveryFile);
        assertThat(Folders.files(tideline.landing("pending"))).isEmpty();
    }

    @Test
    @Order(1)
    void connectionsAreReusedAndStayUnderTheLimitAcrossReplicas() {
        assertThat(ENVIRONMENTS.values()).extracting(Environment::proxy).allSatisfy(proxy -> {
            assertThat(proxy.peakConnections()).isBetween(1, CONNECTIONS);
            assertThat(proxy.totalConnections()).isLessThan(proxy.requests() / 5);
        });
    }

    @Test
    @Order(1)
    void fusionNeverHasMoreThanTheCeilingInFlight() {
        assertThat(fusion.mostInFlight()).isBetween(2, 12);
    }

    @Test
    @Order(1)
    void noTableIsAppliedBeforeItsDependencies() {
        for (TableDefinition table : config.tables()) {
            Instant began = Collections.min(Folders.files(folder.resolve("audit/" + table.name())).stream()
                    .map(Folders::modified)
                    .toList());
            config.tables().stream()
                    .filter(other -> config.group(table.group()).after().contains(other.group()))
                    .forEach(dependency -> assertThat(
                                    Folders.modified(folder.resolve("audit/_tideline/" + dependency.name() + ".json")))
                            .as("%s before %s", dependency.name(), table.name())
                            .isBeforeOrEqualTo(began));
        }
    }

    @Test
    @Order(1)
    void theReportIsMailedWithItsCsv() throws Exception {
        assertThat(smtp.getReceivedMessages()).hasSize(1);
        MimeMessage mail = smtp.getReceivedMessages()[0];
        assertThat(mail.getSubject()).contains("Complete: 205 of 205 tables delivered", first.run());
        Multipart parts = (Multipart) mail.getContent();
        assertThat((String) ((Multipart) parts.getBodyPart(0).getContent())
                        .getBodyPart(1)
                        .getContent())
                .contains("<table", Catalog.INVOICES);
        BodyPart csv = parts.getBodyPart(1);
        assertThat(csv.getFileName()).endsWith(".csv");
        assertThat(new String(csv.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo(tideline.api.report(first.run(), "csv"))
                .hasLineCount(1 + 205 * 4);
    }

    @Test
    @Order(1)
    void everyServiceHasHealthChecksAndMetrics() {
        Map<Service, String> metrics = Map.of(
                Service.PLANNER, "tideline_runs_started_total 1.0",
                Service.EXTRACTOR, "tideline_extracts_total{",
                Service.DELIVERY, "tideline_delivered_rows_total{destination=\"qa\"}",
                Service.VERIFIER, "tideline_reports_total{status=\"complete\"} 1.0");
        metrics.forEach((service, metric) -> {
            for (Replica replica : tideline.stack.replicas(service)) {
                assertThat(Http.get(replica.url().resolve("/q/health"))).contains("UP");
                assertThat(Http.get(replica.url().resolve("/q/metrics"))).contains(metric);
            }
        });
    }

    @Test
    @Order(2)
    void withQaDownTheOthersAreWholeNothingIsArchivedAndARetryNeedsNoNewJob() {
        List<Path> archived = Folders.files(tideline.landing("archive"));
        fusion.evolve();
        ENVIRONMENTS.get("qa").proxy().down();

        Report failed = tideline.run();

        assertThat(failed.headline()).startsWith("Failed at qa:");
        assertThat(problem(failed, ErrorCode.STORAGE_UNREACHABLE).destination()).isEqualTo("qa");
        problem(failed, ErrorCode.LEFT_IN_LANDING);
        assertHoldsEveryFile("dev");
        assertHoldsEveryFile("test");
        assertThat(Folders.files(tideline.landing("archive"))).isEqualTo(archived);

        int requests = fusion.requests().size();
        ENVIRONMENTS.get("qa").proxy().up();

        assertThat(complete(tideline.retry(failed)).delivered()).isEqualTo(205);
        assertThat(fusion.requests()).hasSize(requests);
        assertHoldsEveryFile("qa");
        assertThat(Folders.files(tideline.landing("pending"))).isEmpty();
    }

    private static void assertHoldsEveryFile(String environment) {
        String container = ENVIRONMENTS.get(environment).container();
        AzureLogin login = new AzureLogin.Sas(new Secret.Inline(AZURITE.sas(container)));
        try (ObjectStore store = ObjectStores.open(new StorageLocation.Azure(AZURITE.url(container), login))) {
            List<String> blobs = store.list("")
                    .map(StoredObject::key)
                    .filter(key -> key.endsWith(".zip"))
                    .toList();
            for (TableDefinition table : config.tables()) {
                assertThat(blobs.stream()
                                .filter(key -> key.startsWith(table.name() + "/"))
                                .map(key -> store.read(key).orElseThrow().value()))
                        .as("%s in %s", table.name(), environment)
                        .isNotEmpty()
                        .containsExactlyElementsOf(fusion.files(table.object()).stream()
                                .map(ProducedFile::bytes)
                                .toList());
            }
        }
    }

    private static String yaml() {
        StringBuilder yaml = new StringBuilder(String.format(
                """
                sources:
                  erp: %s
                report:
                  mail: {host: 127.0.0.1, port: %d, from: tideline@localhost, to: platform@localhost}
                destinations:
                  audit: {type: files, url: audit}
                """, Installation.source(fusion, ""), smtp.getSmtp().getPort()));
        ENVIRONMENTS.forEach((name, environment) -> yaml.append(String.format(
                "  %s: {type: files, url: \"%s\", sas: \"%s\", connections: %d}%n",
                name,
                Azurite.url(environment.container(), environment.proxy().port()),
                AZURITE.sas(environment.container()),
                CONNECTIONS)));
        yaml.append("groups:\n");
        for (Catalog.Group group : fusion.catalog().groups()) {
            yaml.append(String.format(
                    "  %s: {source: erp, depends_on: %s, tables: %s}%n",
                    group.name(), group.dependsOn(), group.stores()));
        }
        return yaml.toString();
    }
}
