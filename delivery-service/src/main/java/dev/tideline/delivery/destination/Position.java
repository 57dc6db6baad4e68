package dev.tideline.delivery.destination;

import java.util.Optional;

/** Where a table stands at a destination. */
public sealed interface Position {
    /** The cursor that was found, whatever it is worth. */
    default Optional<Cursor> storedCursor() {
        if (this instanceof At at) {
            return Optional.of(at.cursor());
        }
        return this instanceof Spoilt spoilt ? Optional.of(spoilt.cursor()) : Optional.empty();
    }

    /** No cursor, and no data of anyone else. */
    record Absent() implements Position {}

    /** The cursor may be another installation's. */
    record At(Cursor cursor) implements Position {}

    /** The table was dropped, emptied or changed by someone else since this cursor was written. */
    record Spoilt(Cursor cursor, String reason) implements Position {}

    /** Data without a cursor. */
    record Foreign(String reason) implements Position {}
}
