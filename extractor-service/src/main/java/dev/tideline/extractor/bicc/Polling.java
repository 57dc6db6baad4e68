package dev.tideline.extractor.bicc;

import dev.tideline.core.Durations;
import dev.tideline.extractor.source.Step;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When to look at a request again: rarely while it is far from its usual end, often around it.
 *
 * @param longest the source's {@code poll}, which also scales every wait for the pod
 */
record Polling(Duration longest) {

    Duration pause(Duration elapsed, @Nullable Duration expected) {
        if (expected == null) {
            return Durations.min(longest, Durations.max(elapsed.dividedBy(4), longest.dividedBy(5)));
        }
        Duration step =
                Durations.max(expected.dividedBy(16), elapsed.minus(expected).dividedBy(4));
        Duration untilNearlyDone = expected.minus(expected.dividedBy(32)).minus(elapsed);
        return Durations.min(longest, Durations.max(untilNearlyDone, Durations.max(step, longest.dividedBy(10))));
    }

    /** Six minutes at the default, as long as other clients give UCM's index. */
    Duration waitForManifest() {
        return longest.multipliedBy(72);
    }

    Duration waitForStatus() {
        return longest.multipliedBy(6);
    }

    /** For the output of a request whose id never came back. */
    Duration waitForLostRequest(@Nullable Duration expected) {
        return Durations.max(longest.multipliedBy(20), expected == null ? Duration.ZERO : expected.multipliedBy(3));
    }

    /** A submitted request runs on through an outage, so it is worth a longer wait. */
    Step.Wait whileSubmitted(Duration pause) {
        return new Step.Wait(pause, Durations.max(longest.multipliedBy(180), Step.Wait.USUAL_PATIENCE));
    }
}
