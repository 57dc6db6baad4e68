package dev.tideline.delivery.delta;

import dev.tideline.delivery.delta.log.Action.AddFile;
import dev.tideline.delivery.table.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one commit does. Its new files already lie in the table's folder.
 *
 * @param replaces whether nothing is kept of the table's rows and columns
 * @param rows in the table afterwards
 * @param awaitedKeys see {@link Mark}
 */
record Change(
        Outcome outcome,
        boolean replaces,
        List<AddFile> added,
        List<AddFile> removed,
        long rows,
        @Nullable String awaitedKeys) {}
