package dev.tideline.delivery.destination;

/** Where a table stands at a destination. */
public sealed interface Position {
    /** No cursor, and no data of anyone else. */
    record Absent() implements Position {}

    /** The cursor may be another installation's. */
    record At(Cursor cursor) implements Position {}

    /** The table was dropped, emptied or changed by someone else since this cursor was written. */
    record Spoilt(Cursor cursor, String reason) implements Position {}

    /** Data without a cursor. */
    record Foreign(String reason) implements Position {}
}
