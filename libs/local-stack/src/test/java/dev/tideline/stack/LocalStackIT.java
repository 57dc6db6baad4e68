package dev.tideline.stack;

import static dev.tideline.stack.Fixtures.CONFIG;
import static dev.tideline.stack.Fixtures.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.Service;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStackIT {
    @TempDir
    static Path temp;

    static StackOptions options;
    static LocalStack stack;

    @BeforeAll
    static void start() throws IOException {
        options = Fixtures.optionsIn(temp).withReplicas(Service.DELIVERY, 2).withEnvironment(Map.of("EXTRA", "given"));
        stack = LocalStack.start(options);
    }

    @AfterAll
    static void stop() throws IOException {
        stack.stop();
        Fixtures.forgetCheckout();
    }

    @Test
    void givesTheApiKeyToThePlannerAlone() throws IOException {
        assertThat(get(stack.url())).contains("TIDELINE_API_KEY=" + stack.apiKey());
        assertThat(get(stack.replicas(Service.DELIVERY).get(1).url()))
                .contains("TIDELINE_INSTANCE=delivery-2", "EXTRA=given")
                .doesNotContain(stack.apiKey());
    }

    @Test
    void passesTheUsersEnvironmentOnLessOtherProgramsSettings() throws IOException {
        assertThat(System.getenv()).containsKeys("QUARKUS_PROFILE", "KAFKA_SECURITY_PROTOCOL");
        assertThat(get(stack.url()))
                .contains("USERS_PASSWORD=passed")
                .doesNotContain("QUARKUS_PROFILE", "KAFKA_SECURITY_PROTOCOL");
    }

    @Test
    void keepsItsStatePrivate() throws IOException {
        try (Stream<Path> parts = Files.walk(options.home(), 1)) {
            assertThat(parts)
                    .hasSizeGreaterThan(5)
                    .allSatisfy(part -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(part)))
                            .endsWith("------"));
        }
    }

    @Test
    void restartsAKilledServiceOnItsPortWithAnEmptyScratchFolder() throws IOException {
        Replica verifier = stack.replicas(Service.VERIFIER).get(0);
        Path leftover = Files.createFile(options.home().resolve("scratch/verifier-1/leftover"));

        verifier.process().kill();
        verifier.process().awaitReady();

        assertThat(get(verifier.url())).contains("verifier-1");
        assertThat(leftover).doesNotExist();
    }

    @Test
    void holdsAServiceDownUntilItIsBroughtBack() throws IOException {
        Replica extractor = stack.replicas(Service.EXTRACTOR).get(0);
        stack.holdDown(Service.EXTRACTOR);
        Child witness = stack.replicas(Service.DELIVERY).get(0).process();
        witness.kill();
        witness.awaitReady();
        assertThatThrownBy(() -> get(extractor.url())).isInstanceOf(ConnectException.class);

        stack.bringBack(Service.EXTRACTOR);

        assertThat(get(extractor.url())).contains("extractor-1");
    }

    @Test
    void attachesOnlyOnceTheServicesRunTheChangedFile() throws IOException {
        Files.writeString(options.config(), CONFIG + "# changed");
        try (Stack attached = LocalStack.startOrAttach(options)) {
            assertThat(attached).isInstanceOf(AttachedStack.class);
            assertThat(attached.apiKey()).isEqualTo(stack.apiKey());
            assertThat(get(attached.url())).contains("# changed");
        }
    }

    @Test
    void keepsRunningWhenTheFileBecomesInvalid() throws IOException {
        String valid = Files.readString(options.config());
        Files.writeString(options.config(), valid + "\nmisspelt: 1");
        try (Stack attached = LocalStack.attach(options.home()).orElseThrow()) {
            assertThatThrownBy(() -> LocalStack.startOrAttach(options)).hasMessageContaining("misspelt");
            assertThatThrownBy(() -> stack.restartServices(options.config())).hasMessageContaining("misspelt");
            assertThat(get(attached.url())).doesNotContain("misspelt");
        } finally {
            Files.writeString(options.config(), valid);
        }
    }

    @Test
    void refusesASecondOwnerAndAnotherFile() throws IOException {
        Path other = Files.writeString(temp.resolve("other.yaml"), CONFIG);

        assertThatThrownBy(() -> LocalStack.start(options)).hasMessageContaining("already runs");
        assertThatThrownBy(() -> LocalStack.startOrAttach(StackOptions.of(options.home(), other)))
                .hasMessageContaining("already runs " + options.config());
    }
}
