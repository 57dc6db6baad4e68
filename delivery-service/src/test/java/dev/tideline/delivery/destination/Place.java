package dev.tideline.delivery.destination;

import java.util.List;
import java.util.Map;

/** What lies behind a destination, as a test sees it from outside Tideline. */
public interface Place {
    /** A new instance on this place, as a restart or another replica would have. The caller closes it. */
    Destination connect();

    /** What a reader sees, by column name. */
    List<Map<String, Object>> rows(String table);

    /** Removes the table and its cursor. */
    void wipe(String table);

    /** Puts data that Tideline did not write where the table would lie. */
    void plantForeignData(String table);

    /** What readers call a source's column. */
    default String nameOf(String column) {
        return column;
    }

    /** A place whose tables take merges. */
    interface OfTables extends Place {
        /** Removes the table's rows as another program would, and leaves the cursor. */
        void empty(String table);
    }
}
