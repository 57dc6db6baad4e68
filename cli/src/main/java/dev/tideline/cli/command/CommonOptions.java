package dev.tideline.cli.command;

import dev.tideline.cli.output.Exit;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that work before or after any command. */
public final class CommonOptions {
    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The configuration (default: tideline.yaml).")
    @Nullable
    Path file;

    @Option(
            names = "--home",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "Where the local stack keeps its state (default: .tideline).")
    Path home = Path.of(".tideline");

    @Option(
            names = "--server",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "Use a deployed planner, with the key in TIDELINE_API_KEY.")
    @Nullable
    String server;

    @Option(
            names = "--json",
            scope = ScopeType.INHERIT,
            description = "Print only the result, as JSON, on standard output.")
    boolean json;

    Path file() {
        return file == null ? Path.of("tideline.yaml") : file;
    }

    /** Whether there is a file to go by: one was named, or the usual one exists. */
    boolean hasFile() {
        return file != null || Files.exists(file());
    }

    void refuseServer(String command) {
        if (server != null) {
            throw Exit.wrongCall(command + " works on this machine, so it takes no --server.");
        }
    }
}
