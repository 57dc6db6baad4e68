package dev.tideline.cli.command;

import dev.tideline.cli.client.Planner;
import dev.tideline.cli.output.Exit;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Print a run's report.")
final class ReportCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Parameters(paramLabel = "RUN", arity = "0..1", description = "Default: the last run that ended.")
    @Nullable
    String run;

    @Option(names = "--csv", description = "As CSV.")
    boolean csv;

    @Option(names = "--html", description = "As a web page.")
    boolean html;

    ReportCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        if (Collections.frequency(List.of(csv, html, invocation.options().json), true) > 1) {
            throw Exit.wrongCall("Choose one of --json, --csv and --html.");
        }
        return invocation.onAnyStack(planner -> {
            String id = run != null ? run : RecentRuns.lastEnded(planner).run();
            Planner.StoredReport stored = planner.report(id);
            if (!csv && !html) {
                return invocation.print(stored);
            }
            invocation.terminal().document(planner.report(id, csv ? "csv" : "html"));
            return Exit.of(stored.report());
        });
    }
}
