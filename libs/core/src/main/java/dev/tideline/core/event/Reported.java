package dev.tideline.core.event;

import dev.tideline.core.api.Report;
import java.time.Instant;

/** The verifier has stored the run's one report. */
public record Reported(String run, Instant at, Report.Status status) implements Event {
    @Override
    public Topic topic() {
        return Topic.REPORTED;
    }

    @Override
    public String identity() {
        return "reported";
    }
}
