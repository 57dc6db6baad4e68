package dev.tideline.delivery.destination;

import dev.tideline.core.config.TableDefinition;

/** A place that holds tables. One instance serves all threads, and each call fails with a {@link Failure} that names the cause. */
public interface Destination extends AutoCloseable {
    /** Reads where a table stands. Every run does this for every table, so it must be cheap, and it writes nothing. */
    Target open(TableDefinition table);

    /** Proves with a real write that delivery would work, and leaves nothing behind. */
    void probe();

    /** Whether readers want each batch, even one that a later full batch supersedes. */
    default boolean wantsEveryBatch() {
        return false;
    }

    @Override
    void close();
}
