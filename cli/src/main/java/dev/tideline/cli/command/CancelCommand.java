package dev.tideline.cli.command;

import dev.tideline.cli.output.Exit;
import dev.tideline.cli.output.Line;
import dev.tideline.core.api.RunView;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "cancel", description = "Cancel a run and its extracts.")
final class CancelCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Parameters(paramLabel = "RUN", arity = "0..1", description = "Default: the one run that is going.")
    @Nullable
    String run;

    CancelCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        return invocation.onAnyStack(planner -> {
            List<String> meant = run != null ? List.of(run) : RecentRuns.going(planner);
            if (meant.size() > 1) {
                throw Exit.wrongCall("Several runs are going. Name one of " + String.join(", ", meant) + ".");
            }
            if (meant.isEmpty()) {
                invocation.say("No run is going.");
            } else {
                RunView view = planner.cancel(meant.get(0));
                String outcome = view.status() == RunView.Status.COMPLETE ? " was already complete." : " is cancelled.";
                invocation.print(view, List.of(Line.plain("Run " + view.run() + outcome)));
            }
            return Exit.OK;
        });
    }
}
