package dev.tideline.delivery.delta;

import dev.tideline.delivery.table.Sql;
import java.nio.file.Path;

/**
 * A run of rows in one file, on its way into a new file.
 *
 * @param stored false for new rows, which lie in a file of the decoded batch
 * @param first the number of the first row
 * @param end that of the row after the last
 * @param rows about how many it will give
 */
record Piece(Path file, boolean stored, long first, long end, long rows) {
    static Piece newRows(Path file, long rows) {
        return new Piece(file, false, 0, Long.MAX_VALUE, rows);
    }

    /** SQL that is true for its rows, and for the edits to them. */
    String holds() {
        return Fields.FILE + " = " + Sql.text(file) + " AND " + Fields.ROW + " >= " + first + " AND " + Fields.ROW
                + " < " + end;
    }
}
