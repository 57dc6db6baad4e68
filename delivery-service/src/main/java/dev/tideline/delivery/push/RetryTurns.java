package dev.tideline.delivery.push;

import dev.tideline.core.event.TablePlanned;
import dev.tideline.runtime.Database;
import jakarta.inject.Singleton;

/** Only the newest run that failed on a table keeps retrying, so a long outage does not pile up retries. */
@Singleton
class RetryTurns {
    private final Database database;

    RetryTurns(Database database) {
        this.database = database;
    }

    void take(TablePlanned planned, String destination) {
        database.update("""
                INSERT INTO seen_cursor (table_name, destination, retried_by) VALUES (?, ?, ?)
                ON CONFLICT (table_name, destination) DO UPDATE SET retried_by = greatest(seen_cursor.retried_by, excluded.retried_by)
                """, planned.table(), destination, planned.at());
    }

    boolean isTurnOf(TablePlanned planned, String destination) {
        String newer =
                "SELECT destination FROM seen_cursor WHERE table_name = ? AND destination = ? AND retried_by > ?";
        return database.strings(newer, planned.table(), destination, planned.at())
                .isEmpty();
    }
}
