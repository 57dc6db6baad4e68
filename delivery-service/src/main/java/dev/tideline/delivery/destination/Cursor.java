package dev.tideline.delivery.destination;

import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.Versions;
import org.jspecify.annotations.Nullable;

/**
 * The last batch that a destination applied to a table.
 *
 * @param held a mass delete that awaits a decision; later {@code changes} batches carry it along
 * @param reloadReason why only a full load can make the table whole, such as a new column that old rows lack. It is kept here until that load, so no crash can lose it.
 */
public record Cursor(
        int version,
        String installation,
        BatchRef batch,
        @Nullable HeldDelete held,
        @Nullable String reloadReason) {
    public static final int VERSION = 1;

    public Cursor {
        Versions.require("cursor", version, VERSION);
    }

    public Cursor wantingReload(@Nullable String reason) {
        return new Cursor(version, installation, batch, held, reason);
    }

    /** @param batch the full or key extract that lacks {@code absent} of the {@code live} rows */
    public record HeldDelete(BatchRef batch, long absent, long live) {}
}
