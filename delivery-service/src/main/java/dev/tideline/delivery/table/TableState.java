package dev.tideline.delivery.table;

import dev.tideline.core.batch.Versions;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rules remember of a table between batches. A destination stores it as JSON, together with the cursor.
 *
 * @param vanished columns that the latest batch lacked
 * @param completeAt when the latest full extract ended
 * @param awaitedKeys how many keys the latest key extract listed and the table lacked; the destination keeps the keys
 */
public record TableState(
        int version,
        TableSchema schema,
        List<String> vanished,
        @Nullable Instant completeAt,
        long awaitedKeys) {
    public static final int VERSION = 1;

    public TableState {
        Versions.require("table state", version, VERSION);
    }
}
