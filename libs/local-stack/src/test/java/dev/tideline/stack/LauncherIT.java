package dev.tideline.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.Service;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real script in a small checkout, with a JDK and a Maven that only note how they were called. */
class LauncherIT {
    private static final String MAVEN = """
            echo "$*" >>calls
            echo 'noise from Maven'
            mkdir -p libs/local-stack/target/kafka
            for module in *; do
              [ -d $module/src ] && mkdir -p $module/target && touch $module/target/tideline-cli.jar $module/target/quarkus-artifact.properties
            done
            [ ! -e broken ]
            """;

    @TempDir
    Path temp;

    Path checkout;

    record Result(int status, String out, String err) {}

    @BeforeEach
    void layOut() throws IOException {
        checkout = Files.createDirectories(temp.resolve("my checkout"));
        Files.copy(Path.of("../../tideline"), checkout.resolve("tideline"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(temp.resolve("link"), Path.of("my checkout/tideline"));
        Files.createDirectories(checkout.resolve("cli/src/main"));
        for (Service service : Service.values()) {
            Files.createDirectories(checkout.resolve(service + "-service/src/main"));
        }
        tool("mvn", MAVEN);
        tool("javac", "");
        javaOfVersion("17.0.2+8");
    }

    @Test
    void buildsOnceForTwoCommandsAndKeepsStandardOutputForTheCommand() throws IOException {
        List<Process> both = List.of(launch(), launch());

        for (Process process : both) {
            assertThat(finish(process).out())
                    .endsWith("my checkout/cli/target/tideline-cli.jar|run|a b|")
                    .doesNotContain("noise");
        }
        assertThat(builds()).hasSize(1);
    }

    @Test
    void rebuildsOnlyWhatHasANewerSource() throws IOException {
        finish(launch());
        Path source = Files.createFile(checkout.resolve("planner-service/src/main/New.java"));
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));

        finish(launch());

        assertThat(builds()).hasSize(2).last().asString().contains("-pl planner-service -am");
    }

    @Test
    void trustsABuildThatMavenMadeByItself() throws IOException {
        finish(new ProcessBuilder(temp.resolve("bin/mvn").toString(), "verify")
                .directory(checkout.toFile())
                .start());

        assertThat(finish(launch()).status()).isZero();

        assertThat(builds()).containsExactly("verify");
    }

    @Test
    void doesNotRunWhatAFailedBuildLeft() throws IOException {
        Files.createFile(checkout.resolve("broken"));
        finish(launch());

        Result second = finish(launch());

        assertThat(second.status()).isEqualTo(2);
        assertThat(second.out()).isEmpty();
        assertThat(second.err()).contains("The build failed");
    }

    @Test
    void namesAJdkThatIsTooOld() throws IOException {
        javaOfVersion("1.8.0_402-b06");

        assertThat(finish(launch()).err()).contains("needs JDK 17 or later", "1.8.0_402");
    }

    private void javaOfVersion(String version) throws IOException {
        tool(
                "java",
                "[ \"$1\" != -fullversion ] || exec echo 'openjdk full version \"" + version
                        + "\"'; printf '%s|' \"$@\"");
    }

    private void tool(String name, String script) throws IOException {
        Path file = Files.createDirectories(temp.resolve("bin")).resolve(name);
        Files.writeString(file, "#!/bin/sh\n" + script).toFile().setExecutable(true);
    }

    private Process launch() throws IOException {
        var builder = new ProcessBuilder("./link", "run", "a b").directory(temp.toFile());
        builder.environment().put("JAVA_HOME", temp.toString());
        builder.environment().put("PATH", temp.resolve("bin") + ":" + System.getenv("PATH"));
        return builder.start();
    }

    private static Result finish(Process process) throws IOException {
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Result(process.onExit().join().exitValue(), out, err);
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(checkout.resolve("calls"));
    }
}
