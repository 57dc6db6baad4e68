package dev.tideline.cli.command;

import dev.tideline.core.api.RunView;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "retry", description = "Run again only what failed.")
final class RetryCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Parameters(paramLabel = "RUN", arity = "0..1", description = "Default: the last run that ended.")
    @Nullable
    String run;

    RetryCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        return invocation.onFile(planner -> {
            if (run != null) {
                return invocation.follow(planner, planner.retry(run));
            }
            RunView last = RecentRuns.lastEnded(planner);
            if (last.status() == RunView.Status.COMPLETE) {
                invocation.terminal().note("The last run is complete, so there is nothing to retry.");
                return invocation.print(planner.report(last.run()));
            }
            return invocation.follow(planner, planner.retry(last.run()));
        });
    }
}
