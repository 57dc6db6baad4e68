package dev.tideline.core.run;

import dev.tideline.core.Word;

/** Where one table stands in a run. */
public enum TableStatus implements Word {
    QUEUED,
    EXTRACTING,
    DELIVERING,
    DELIVERED,
    HELD,
    FAILED,
    BLOCKED;

    public boolean isSettled() {
        return this != QUEUED && this != EXTRACTING && this != DELIVERING;
    }
}
