package dev.tideline.core.event;

import java.time.Instant;
import java.util.List;

/**
 * Opens a run.
 *
 * @param trigger what started it, in words
 * @param tables how many {@link TablePlanned} events belong to it
 * @param wholeCatalog whether the run covers every table but the {@code resting} ones
 * @param resting paused and disabled tables, whose batches may wait in landing
 * @param webhooks the groups to announce when they are complete
 */
public record RunPlanned(
        String run,
        Instant at,
        String trigger,
        int tables,
        boolean wholeCatalog,
        List<String> resting,
        List<String> pausedDestinations,
        List<GroupAt> webhooks)
        implements Event {
    @Override
    public Topic topic() {
        return Topic.PLANNED;
    }

    @Override
    public String identity() {
        return "run-planned";
    }
}
