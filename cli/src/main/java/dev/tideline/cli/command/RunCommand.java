package dev.tideline.cli.command;

import dev.tideline.core.event.TablePlanned;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run what is due, wait, and print the report.")
final class RunCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Mixin
    Scope scope;

    @Option(names = "--force", description = "Also extract tables that are not due.")
    boolean force;

    RunCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        return invocation.run(key -> scope.request(key, force, TablePlanned.Instruction.NONE));
    }
}
