package dev.tideline.core.event;

import dev.tideline.core.Problem;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Delivery has called the webhook for a complete group. The report waits for this, so that it can tell of a failure.
 *
 * @param failure present if the call failed; delivery then keeps trying
 */
public record Announced(
        String run, Instant at, GroupAt subject, @Nullable Problem failure) implements Event {
    @Override
    public Topic topic() {
        return Topic.DELIVERED;
    }

    @Override
    public String identity() {
        return "announced/" + subject.group() + "/" + subject.destination();
    }
}
