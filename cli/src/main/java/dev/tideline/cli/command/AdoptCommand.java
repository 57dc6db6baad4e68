package dev.tideline.cli.command;

import dev.tideline.cli.output.Exit;
import dev.tideline.core.event.TablePlanned;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "adopt", description = "Take over places that hold someone else's data, and reload them.")
final class AdoptCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Mixin
    Scope scope;

    @Option(names = "--all", description = "Every table.")
    boolean all;

    AdoptCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        if (scope.isEmpty() != all) {
            throw Exit.wrongCall(
                    "Adopting replaces the data that is there. Either name the tables with --table, or say --all.");
        }
        return invocation.run(key -> scope.request(key, true, TablePlanned.Instruction.ADOPT));
    }
}
