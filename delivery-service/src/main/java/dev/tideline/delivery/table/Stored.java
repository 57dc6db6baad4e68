package dev.tideline.delivery.table;

import dev.tideline.delivery.destination.Cursor;

/**
 * A sound table as a destination holds it.
 *
 * @param rows deleted ones included
 */
public record Stored(Cursor cursor, TableState state, long rows) {}
