package dev.tideline.core.event;

import java.time.Instant;

/** Takes a destination out of the scope of a run that has begun, background retries included. */
public record DestinationPaused(String run, Instant at, String destination) implements Event {
    @Override
    public Topic topic() {
        return Topic.PLANNED;
    }

    @Override
    public String identity() {
        return "paused/" + destination;
    }
}
