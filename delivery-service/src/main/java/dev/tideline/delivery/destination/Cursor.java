package dev.tideline.delivery.destination;

import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.Versions;
import org.jspecify.annotations.Nullable;

/**
 * The last batch that a destination applied to a table.
 *
 * @param held a mass delete that awaits a decision; later {@code changes} batches carry it along
 */
public record Cursor(
        int version,
        String installation,
        BatchRef batch,
        @Nullable HeldDelete held) {
    public static final int VERSION = 1;

    public Cursor {
        Versions.require("cursor", version, VERSION);
    }

    /** @param batch the full or key extract that lacks {@code absent} of the {@code live} rows */
    public record HeldDelete(BatchRef batch, long absent, long live) {}
}
