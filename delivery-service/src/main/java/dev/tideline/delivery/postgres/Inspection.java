package dev.tideline.delivery.postgres;

import dev.tideline.delivery.destination.Position;
import dev.tideline.delivery.table.Stored;
import org.jspecify.annotations.Nullable;

/** What was found of a table at one instant. */
record Inspection(Position position, @Nullable Entry entry) {
    /** The entry, if the table is as it says. */
    @Nullable
    Entry sound() {
        return position instanceof Position.At ? entry : null;
    }

    @Nullable
    Stored stored() {
        Entry sound = sound();
        return sound == null ? null : sound.stored();
    }
}
