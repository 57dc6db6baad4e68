package dev.tideline.core.event;

import dev.tideline.core.api.Report;
import java.time.Instant;

/**
 * The verifier has stored the run's one report.
 *
 * @param settled whether every outcome was in; otherwise the run was cancelled or met its deadline
 */
public record Reported(String run, Instant at, Report.Status status, boolean settled) implements Event {
    @Override
    public Topic topic() {
        return Topic.REPORTED;
    }

    @Override
    public String identity() {
        return "reported";
    }
}
