package dev.tideline.cli.command;

import dev.tideline.cli.client.Planner;
import dev.tideline.cli.output.Exit;
import dev.tideline.core.api.RunView;
import java.util.List;

/** Finds the run that a command means when none is named. */
final class RecentRuns {
    private static final int LOOK_BACK = 100;

    private RecentRuns() {}

    static RunView lastEnded(Planner planner) {
        return planner.runs(LOOK_BACK).stream()
                .filter(RecentRuns::hasEnded)
                .findFirst()
                .orElseThrow(() -> Exit.wrongCall("No run has ended yet."));
    }

    static List<String> going(Planner planner) {
        return planner.runs(LOOK_BACK).stream()
                .filter(run -> !hasEnded(run))
                .map(RunView::run)
                .toList();
    }

    private static boolean hasEnded(RunView run) {
        return run.status() == RunView.Status.COMPLETE || run.status() == RunView.Status.FAILED;
    }
}
