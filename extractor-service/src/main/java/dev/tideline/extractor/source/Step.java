package dev.tideline.extractor.source;

import dev.tideline.core.Problem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Where a step has left an extract. */
public sealed interface Step {
    /** @param patience how long an outage is borne from now on */
    record Wait(Duration pause, Duration patience) implements Step {
        public static final Duration USUAL_PATIENCE = Duration.ofSeconds(25);

        public static Wait of(Duration pause) {
            return new Wait(pause, USUAL_PATIENCE);
        }
    }

    /**
     * Nothing runs at the source any longer.
     *
     * @param took how long the source needed for the data
     * @param failure one that trying again at once would not mend
     */
    record Done(Duration took, @Nullable Problem failure) implements Step {}
}
