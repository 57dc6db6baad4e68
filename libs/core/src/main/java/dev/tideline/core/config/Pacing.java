package dev.tideline.core.config;

import dev.tideline.core.Word;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How hard a source may be driven.
 *
 * @param ceiling the most extracts in flight, across all runs and replicas
 * @param gap the pause between two waves
 */
public record Pacing(int ceiling, Mode mode, Duration gap, List<Blackout> blackouts) {
    public enum Mode implements Word {
        ROLLING,
        WAVES
    }

    /** When the blackout that covers this instant ends, if one does. */
    public Optional<Instant> blackoutEnd(Instant now) {
        return blackouts.stream().flatMap(window -> window.end(now).stream()).max(Comparator.naturalOrder());
    }
}
