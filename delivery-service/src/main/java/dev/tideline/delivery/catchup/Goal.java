package dev.tideline.delivery.catchup;

import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.event.TablePlanned;

/**
 * Where a destination should get to, and what it may do on the way.
 *
 * @param canExtractAgain whether a full load can be called for; otherwise the archive must do
 * @param everyBatch whether batches that a full one supersedes are applied all the same
 */
public record Goal(
        String installation,
        BatchRef head,
        TablePlanned.Instruction instruction,
        boolean canExtractAgain,
        boolean everyBatch) {
    Goal at(BatchRef laterHead) {
        return new Goal(installation, laterHead, instruction, canExtractAgain, everyBatch);
    }
}
