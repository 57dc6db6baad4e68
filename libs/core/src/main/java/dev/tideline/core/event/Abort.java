package dev.tideline.core.event;

import java.time.Instant;

/** Stops an extract that no run wants any longer. {@link Fired} still answers it. */
public record Abort(String run, Instant at, String table, String extract) implements TableEvent {
    @Override
    public Topic topic() {
        return Topic.DUE;
    }

    @Override
    public String identity() {
        return "abort/" + extract;
    }
}
