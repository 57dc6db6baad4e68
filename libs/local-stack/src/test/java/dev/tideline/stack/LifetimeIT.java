package dev.tideline.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests share a home, so each also starts on what the last one left. */
class LifetimeIT {
    @TempDir
    static Path temp;

    static StackOptions options;

    /** Owns a stack until its standard input closes, and prints its progress. */
    static final class Owner {
        private Owner() {}

        public static void main(String[] args) throws IOException {
            var options = StackOptions.of(Path.of(args[0]), Path.of(args[1])).withProgress(System.out::println);
            try (Stack stack = LocalStack.start(options)) {
                System.out.println("Ready at " + stack.url());
                System.in.readAllBytes();
            }
        }
    }

    @BeforeAll
    static void prepare() throws IOException {
        options = Fixtures.optionsIn(temp);
    }

    @AfterAll
    static void forget() throws IOException {
        Fixtures.forgetCheckout();
    }

    @Test
    void childrenEndWhenTheirOwnerIsKilledAndItsStackFileIsNotTrusted() throws IOException {
        Process owner = ownerAt("Ready");
        List<ProcessHandle> children = owner.descendants().toList();

        owner.destroyForcibly().onExit().join();

        assertThat(children).hasSizeGreaterThan(6);
        Waiting.until(() -> children.stream().noneMatch(Fixtures::isRunning), () -> "A child outlived its owner");
        assertThat(options.home().resolve("stack.json")).exists();
        assertThat(LocalStack.attach(options.home())).isEmpty();
    }

    @Test
    void recoversAfterEverythingIsKilledAndEndsOnASignal() throws IOException {
        Process killed = ownerAt("Ready");
        Stream.concat(Stream.of(killed.toHandle()), killed.descendants())
                .toList()
                .forEach(ProcessHandle::destroyForcibly);

        Process owner = ownerAt("Ready");
        List<ProcessHandle> children = owner.children().toList();
        owner.toHandle().destroy();
        owner.onExit().join();

        assertThat(children).hasSize(6).noneMatch(Fixtures::isRunning);
        assertThat(options.home().resolve("stack.json")).doesNotExist();
    }

    @Test
    void aSecondProcessWaitsForAStartingStackAndTheOwnerWaitsForItInTurn() throws IOException {
        Process owner = ownerAt("Starting Kafka");

        try (Stack attached = LocalStack.startOrAttach(options)) {
            owner.getOutputStream().close();
            awaitLine(owner, "Keeping the local stack up");

            assertThat(attached).isInstanceOf(AttachedStack.class);
            assertThat(Fixtures.get(attached.url())).contains(attached.apiKey());
        }

        assertThat(owner.onExit().join().exitValue()).isZero();
    }

    @Test
    void aServiceThatCannotStartFailsTheStartWithItsLogAndLeavesNothing() throws IOException {
        Path config = Files.writeString(temp.resolve("broken.yaml"), Fixtures.CONFIG + "# breaks delivery-1");

        assertThatThrownBy(() -> LocalStack.start(StackOptions.of(options.home(), config)))
                .hasMessageContainingAll("delivery-1 could not start", "delivery-1.log", "told to break");

        assertThat(ProcessHandle.current().children()).isEmpty();
        assertThat(LocalStack.attach(options.home())).isEmpty();
    }

    private static Process ownerAt(String line) throws IOException {
        Process owner = Jvm.command(List.of(
                        Jvm.QUICK_COMPILER_ONLY,
                        "-D" + Checkout.ROOT_PROPERTY + "=" + System.getProperty(Checkout.ROOT_PROPERTY),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Owner.class.getName(),
                        options.home().toString(),
                        options.config().toString()))
                .redirectErrorStream(true)
                .start();
        awaitLine(owner, line);
        return owner;
    }

    private static void awaitLine(Process owner, String start) throws IOException {
        var output = new StringBuilder();
        String line;
        do {
            line = owner.inputReader(StandardCharsets.UTF_8).readLine();
            assertThat(line).as("the owner ended after:%n%s", output).isNotNull();
            output.append(line).append('\n');
        } while (!line.startsWith(start));
    }
}
