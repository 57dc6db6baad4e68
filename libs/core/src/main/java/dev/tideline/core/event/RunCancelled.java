package dev.tideline.core.event;

import java.time.Instant;

/** Nothing more starts for this run. What has landed goes out with the next one. */
public record RunCancelled(String run, Instant at) implements Event {
    @Override
    public Topic topic() {
        return Topic.PLANNED;
    }

    @Override
    public String identity() {
        return "run-cancelled";
    }
}
