package dev.tideline.core.event;

import dev.tideline.core.Word;

/** A run takes a table through the services once, and once more if a destination calls for a full load. */
public enum Pass implements Word {
    REGULAR,
    RELOAD
}
