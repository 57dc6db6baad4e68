package dev.tideline.delivery.catchup;

import dev.tideline.core.batch.Manifest;
import java.util.List;

/** How a destination gets from its position to the goal. */
public sealed interface Route {
    /**
     * @param batches in log order; none if the cursor is there already
     * @param rebuild whether the first of them replaces what is stored
     */
    record Apply(List<Manifest> batches, boolean rebuild) implements Route {}

    /** Nothing in the log leads there. A full batch must be numbered above {@code above}. */
    record Lost(long above, String reason) implements Route {}

    record Refused(String reason) implements Route {}
}
