package dev.tideline.verifier.verdict;

import dev.tideline.core.Durations;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import dev.tideline.core.Service;
import dev.tideline.core.api.Report;
import dev.tideline.core.api.Report.Finding;
import dev.tideline.core.event.Announced;
import dev.tideline.core.event.RunPlanned;
import dev.tideline.core.event.TablePlanned;
import dev.tideline.core.run.RunProgress;
import dev.tideline.core.run.RunState;
import dev.tideline.core.run.TableProgress;
import dev.tideline.core.run.TableStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares planned, fired and delivered. A run is complete only if nothing at all is found wanting. */
public final class Verdict {
    private Verdict() {}

    /**
     * @param silent the services that have let the deadline pass
     * @param observed what the verifier saw for itself, in landing and in the row counts
     */
    public static Report of(
            RunProgress run, Set<Service> silent, Duration deadline, List<Finding> observed, Instant now) {
        List<Finding> findings = new ArrayList<>(aboutTheRun(run.state(), silent, deadline));
        List<Report.Table> tables = new ArrayList<>();
        for (TableProgress table : run.tables()) {
            List<Finding> own = Stream.concat(table.findings().stream(), unfinished(table, run.state(), silent))
                    .toList();
            Report.Table line = TableLines.of(table);
            if (table.isDue()
                    || !own.isEmpty()
                    || line.deliveries().stream().anyMatch(delivery -> delivery.batches() > 0)) {
                tables.add(line);
            }
            findings.addAll(own);
        }
        findings.addAll(observed);
        findings.removeIf(finding -> isMuted(finding, run.state()));
        List<Finding> problems =
                findings.stream().filter(finding -> !finding.code().isWarning()).toList();

        RunPlanned plan = run.state().plan();
        Instant start = plan != null
                ? plan.at()
                : run.state().lastHeard().values().stream()
                        .min(Comparator.naturalOrder())
                        .orElse(now);
        int planned = run.count(table -> true);
        return new Report(
                Report.VERSION,
                run.state().run(),
                problems.isEmpty() && run.isSettled() ? Report.Status.COMPLETE : Report.Status.FAILED,
                plan != null ? plan.trigger() : "unknown",
                start,
                TableLines.seconds(Duration.between(start, now)),
                planned,
                run.count(TableProgress::hasLanded),
                run.count(table -> table.status() == TableStatus.DELIVERED),
                run.tables().size() - planned,
                tables.stream().mapToLong(Report.Table::rows).sum(),
                tables,
                problems,
                findings.stream().filter(finding -> finding.code().isWarning()).toList());
    }

    private static List<Finding> aboutTheRun(RunState run, Set<Service> silent, Duration deadline) {
        List<Finding> findings = new ArrayList<>();
        if (run.cancelled()) {
            findings.add(finding(ErrorCode.RUN_CANCELLED, "The run was cancelled.", null, null));
        }
        for (Service service : silent) {
            String hint = service == Service.PLANNER ? " It may be waiting for an extractor that is down." : "";
            findings.add(finding(
                    ErrorCode.SERVICE_SILENT,
                    "The " + service + " service has said nothing for " + Durations.format(deadline) + "." + hint,
                    null,
                    null));
        }
        for (String destination : run.pausedDestinations()) {
            findings.add(finding(
                    ErrorCode.DESTINATION_PAUSED,
                    destination + " is paused. Its batches wait in landing.",
                    null,
                    destination));
        }
        for (Announced announced : run.announced().values()) {
            if (announced.failure() != null) {
                findings.add(Finding.of(
                        announced.failure(), null, announced.subject().destination()));
            }
        }
        return findings;
    }

    private static Stream<Finding> unfinished(TableProgress table, RunState run, Set<Service> silent) {
        if (table.status() == TableStatus.EXTRACTING && !run.cancelled() && !silent.contains(Service.EXTRACTOR)) {
            return Stream.empty(); // A long job is not at fault because another service has died.
        }
        if (table.status() == TableStatus.QUEUED || table.status() == TableStatus.EXTRACTING) {
            return Stream.of(finding(ErrorCode.NEVER_FIRED, "Planned but never fired.", table.name(), null));
        }
        return table.deliveries().keySet().stream()
                .filter(destination ->
                        table.isDue() && !table.statusAt(destination).isSettled())
                .map(destination -> finding(
                        ErrorCode.NOT_DELIVERED,
                        "Fired but not delivered to " + destination + ".",
                        table.name(),
                        destination));
    }

    private static boolean isMuted(Finding finding, RunState run) {
        TablePlanned planned =
                finding.table() == null ? null : run.table(finding.table()).planned();
        return finding.code().isWarning()
                && planned != null
                && planned.definition().mute().contains(finding.code());
    }

    private static Finding finding(
            ErrorCode code, String message, @Nullable String table, @Nullable String destination) {
        return Finding.of(new Problem(code, message), table, destination);
    }
}
