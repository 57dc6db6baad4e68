package dev.tideline.verifier.verdict;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import dev.tideline.core.api.Report.Finding;
import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.event.RunPlanned;
import dev.tideline.core.run.DeliveryStatus;
import dev.tideline.core.run.RunProgress;
import dev.tideline.core.run.TableProgress;
import dev.tideline.storage.Landing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges the files that are still in landing, without taking delivery's word for anything. */
public final class Leftovers {
    private static final int MOST_NAMED = 100;

    private final RunProgress run;
    private final Map<String, TableProgress> tables;
    private final Set<String> undelivered = new TreeSet<>();
    private final Map<String, Finding> unexplained = new TreeMap<>();

    private Leftovers(RunProgress run) {
        this.run = run;
        this.tables = run.tables().stream().collect(Collectors.toMap(TableProgress::name, table -> table));
    }

    public static List<Finding> of(RunProgress run, Stream<Landing.Waiting> files) {
        Leftovers leftovers = new Leftovers(run);
        files.forEach(leftovers::judge);
        return leftovers.findings();
    }

    private void judge(Landing.Waiting file) {
        TableProgress table = tables.get(file.table());
        if (table != null && file.batch() != null) {
            judgeBatch(table, file.batch(), file);
        } else if (table != null || isOrphan(file)) {
            name(file, file.key() + " lies in landing and belongs to no batch of any table in the configuration.");
        }
    }

    private void judgeBatch(TableProgress table, BatchRef batch, Landing.Waiting file) {
        BatchRef head = table.head();
        if (head == null
                || batch.number() > head.number()
                || table.any(DeliveryStatus.PAUSED)
                || table.any(DeliveryStatus.HELD)) {
            return; // It belongs to a later run, or waits for an operator.
        }
        boolean allHaveIt = table.deliveries().keySet().stream()
                .map(table::statusAt)
                .allMatch(status -> status == DeliveryStatus.DELIVERED);
        if (allHaveIt) {
            name(file, file.key() + " is still in landing, though every destination reported its batch delivered.");
        } else {
            undelivered.add(table.name());
        }
    }

    private boolean isOrphan(Landing.Waiting file) {
        RunPlanned plan = run.state().plan();
        return plan != null
                && plan.wholeCatalog()
                && run.state().hasWholePlan()
                && (file.table() == null || !plan.resting().contains(file.table()))
                && file.modified().isBefore(plan.at());
    }

    private void name(Landing.Waiting file, String message) {
        if (unexplained.size() < MOST_NAMED) {
            String subject = Objects.requireNonNullElse(file.table(), file.key());
            unexplained.putIfAbsent(
                    subject, Finding.of(new Problem(ErrorCode.LEFT_IN_LANDING, message), file.table(), null));
        }
    }

    private List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(unexplained.values());
        if (!undelivered.isEmpty()) {
            String whose = undelivered.size() == 1 ? undelivered.iterator().next() : undelivered.size() + " tables";
            findings.add(Finding.of(
                    new Problem(
                            ErrorCode.LEFT_IN_LANDING,
                            "Batches of " + whose + " wait in landing and have not been archived."),
                    null,
                    null));
        }
        return findings;
    }
}
