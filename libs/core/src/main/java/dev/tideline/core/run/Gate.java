package dev.tideline.core.run;

import dev.tideline.core.config.Group;
import org.jspecify.annotations.Nullable;

/** What some tables mean, at one destination, for the tables that depend on them. */
record Gate(boolean waiting, @Nullable String failedTable) {
    static final Gate OPEN = new Gate(false, null);
    static final Gate WAITING = new Gate(true, null);

    static Gate failed(String table) {
        return new Gate(false, table);
    }

    Gate and(Gate other) {
        return new Gate(waiting || other.waiting, failedTable != null ? failedTable : other.failedTable);
    }

    /** The same gate for a group that continues on failure. */
    Gate under(Group group) {
        return group.onFailure() == Group.OnFailure.CONTINUE ? new Gate(waiting, null) : this;
    }
}
