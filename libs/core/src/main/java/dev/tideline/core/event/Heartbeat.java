package dev.tideline.core.event;

import dev.tideline.core.Service;
import java.time.Instant;

/** A service is alive and has work in hand for this run, so a long job is not taken for a dead service. */
public record Heartbeat(String run, Instant at, Service service) implements Event {
    @Override
    public Topic topic() {
        return switch (service) {
            case PLANNER -> Topic.PLANNED;
            case EXTRACTOR -> Topic.FIRED;
            case DELIVERY -> Topic.DELIVERED;
            case VERIFIER -> Topic.REPORTED;
        };
    }

    @Override
    public String identity() {
        return "heartbeat/" + service + "/" + at;
    }
}
