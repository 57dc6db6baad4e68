package dev.tideline.core.event;

/** An event about one table of a run. */
public sealed interface TableEvent extends Event permits TablePlanned, Due, Abort, Fired, Delivered {
    String table();

    @Override
    default String partitionKey() {
        return table();
    }
}
