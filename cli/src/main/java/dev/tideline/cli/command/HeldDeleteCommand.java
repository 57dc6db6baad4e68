package dev.tideline.cli.command;

import dev.tideline.core.api.RunRequest;
import dev.tideline.core.event.TablePlanned.Instruction;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Decides on a delete that was held because it would remove over half of a table. */
abstract class HeldDeleteCommand implements Callable<Integer> {
    private final Invocation invocation;
    private final Instruction decision;

    @Parameters(paramLabel = "TABLE", description = "The table whose delete is held.")
    String table;

    HeldDeleteCommand(Invocation invocation, Instruction decision) {
        this.invocation = invocation;
        this.decision = decision;
    }

    @Override
    public Integer call() {
        return invocation.run(key -> new RunRequest(key, List.of(table), List.of(), List.of(), false, decision));
    }

    @Command(name = "approve", description = "Carry out a held mass delete.")
    static final class Approve extends HeldDeleteCommand {
        Approve(Invocation invocation) {
            super(invocation, Instruction.APPROVE_DELETE);
        }
    }

    @Command(name = "reject", description = "Drop a held mass delete and keep the rows.")
    static final class Reject extends HeldDeleteCommand {
        Reject(Invocation invocation) {
            super(invocation, Instruction.REJECT_DELETE);
        }
    }
}
