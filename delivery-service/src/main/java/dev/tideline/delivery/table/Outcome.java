package dev.tideline.delivery.table;

import dev.tideline.delivery.destination.Cursor;
import dev.tideline.delivery.destination.Receipt;

/**
 * The end of a merge. The cursor and the state go into the same atomic write as the rows.
 *
 * @param deletesAbsent whether to delete the rows counted in {@link Tally#absent}; not if there are none, or too many
 */
public record Outcome(boolean deletesAbsent, Cursor cursor, TableState state, Receipt receipt) {}
