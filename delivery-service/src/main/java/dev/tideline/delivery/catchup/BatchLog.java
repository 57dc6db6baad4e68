package dev.tideline.delivery.catchup;

import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.Manifest;
import java.util.Optional;

/** One table's batches, as far as landing and the archive still have them. */
public interface BatchLog {
    /** Empty unless the log has exactly this batch. */
    Optional<Manifest> find(BatchRef batch);

    boolean hasFiles(Manifest batch);

    boolean isArchived(BatchRef batch);
}
