package dev.tideline.core.run;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import dev.tideline.core.api.Report.Finding;
import dev.tideline.core.event.Delivered;
import dev.tideline.core.event.Fired;
import dev.tideline.core.event.Pass;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts one table's problems and warnings into words. */
final class TableFindings {
    private TableFindings() {}

    static List<Finding> of(TableProgress table) {
        List<Finding> findings = new ArrayList<>();
        ofExtracts(table).forEach(problem -> findings.add(Finding.of(problem, table.name(), null)));
        table.deliveries()
                .forEach((destination, delivery) -> ofDelivery(table, destination, delivery)
                        .forEach(problem -> findings.add(Finding.of(problem, table.name(), destination))));
        return findings;
    }

    private static Set<Problem> ofExtracts(TableProgress table) {
        Set<Problem> problems = new LinkedHashSet<>();
        for (Fired fired : table.state().extracts()) {
            Optional.ofNullable(fired.failure()).ifPresent(problems::add);
            problems.addAll(fired.warnings());
        }
        if (table.deliveringPass() == Pass.RELOAD) {
            table.state()
                    .reloadReason()
                    .ifPresent(reason -> problems.add(new Problem(ErrorCode.RELOADED, "Loaded in full for " + reason)));
        }
        return problems;
    }

    private static Set<Problem> ofDelivery(TableProgress table, String destination, DeliveryProgress delivery) {
        Set<Problem> problems = new LinkedHashSet<>();
        for (Delivered.Applied applied : table.state().appliedAt(destination)) {
            // A delete that the first pass held may have been superseded by the reload.
            applied.findings().stream()
                    .filter(finding -> finding.code().isWarning() || delivery.status() == DeliveryStatus.HELD)
                    .forEach(problems::add);
        }
        Delivered.Outcome outcome = table.state().pass(table.deliveringPass()).outcomeAt(destination);
        if (delivery.status() == DeliveryStatus.FAILED && outcome instanceof Delivered.Failed failed) {
            problems.add(failed.problem());
        } else if (delivery.status() == DeliveryStatus.FAILED && outcome instanceof Delivered.NeedsFull needs) {
            problems.add(new Problem(
                    ErrorCode.NOT_REFILLED, destination + " needs a full load and did not get one: " + needs.reason()));
        } else if (delivery.status() == DeliveryStatus.BLOCKED && table.isDue() && table.extractFailure() == null) {
            problems.add(new Problem(
                    ErrorCode.BLOCKED,
                    "Not applied at " + destination + " because " + delivery.blockedBy()
                            + ", which it depends on, failed."));
        }
        return problems;
    }
}
