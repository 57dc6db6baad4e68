package dev.tideline.cli.command;

import dev.tideline.cli.client.Planner;
import dev.tideline.cli.output.Exit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Pauses or resumes tables and destinations. */
abstract class PauseCommand implements Callable<Integer> {
    private final Invocation invocation;
    private final boolean paused;

    @Option(names = "--table", paramLabel = "NAME", description = "This table. May be repeated.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--destination", paramLabel = "NAME", description = "This destination. May be repeated.")
    List<String> destinations = new ArrayList<>();

    PauseCommand(Invocation invocation, boolean paused) {
        this.invocation = invocation;
        this.paused = paused;
    }

    @Override
    public Integer call() {
        if (tables.isEmpty() && destinations.isEmpty()) {
            throw Exit.wrongCall("Name a --table or a --destination.");
        }
        return invocation.onAnyStack(planner -> {
            tables.forEach(name -> set(planner, "table", name));
            destinations.forEach(name -> set(planner, "destination", name));
            return Exit.OK;
        });
    }

    private void set(Planner planner, String kind, String name) {
        planner.setPaused(kind + "s", name, paused);
        invocation.say((paused ? "Paused " : "Resumed ") + kind + " " + name + ".");
    }

    @Command(name = "pause", description = "Stop extracting a table, or delivering to a destination.")
    static final class Pause extends PauseCommand {
        Pause(Invocation invocation) {
            super(invocation, true);
        }
    }

    @Command(name = "resume", description = "Undo a pause.")
    static final class Resume extends PauseCommand {
        Resume(Invocation invocation) {
            super(invocation, false);
        }
    }
}
