package dev.tideline.cli.command;

import dev.tideline.cli.output.Exit;
import dev.tideline.core.event.TablePlanned;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "reload", description = "Extract tables in full and replace them at every destination.")
final class ReloadCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Mixin
    Scope scope;

    ReloadCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        if (scope.isEmpty()) {
            throw Exit.wrongCall("Name what to reload with --table, --group or --source.");
        }
        return invocation.run(key -> scope.request(key, true, TablePlanned.Instruction.RELOAD));
    }
}
