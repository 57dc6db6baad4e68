package dev.tideline.core.run;

import dev.tideline.core.Word;

/** Where one table stands at one destination. */
public enum DeliveryStatus implements Word {
    /** For its extract, or for the tables that it depends on. */
    WAITING,
    DELIVERING,
    NEEDS_FULL,
    DELIVERED,
    /** Delivered but for a mass delete that awaits a decision. */
    HELD,
    FAILED,
    BLOCKED,
    PAUSED,
    /** The table has no batch to deliver. */
    SKIPPED;

    /** A failed push is retried, and a blocked one follows it. */
    public boolean mayStillBeSent() {
        return !isSettled() || this == FAILED || this == BLOCKED;
    }

    public boolean isSettled() {
        return this != WAITING && this != DELIVERING && this != NEEDS_FULL;
    }
}
