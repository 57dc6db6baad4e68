package dev.tideline.delivery.webhook;

import dev.tideline.core.event.Delivered;
import dev.tideline.core.event.GroupAt;
import dev.tideline.core.run.RunProgress;
import java.time.Instant;
import java.util.List;

/**
 * The body of a webhook call.
 *
 * @param id the same when a call repeats
 */
record Announcement(
        int version,
        String event,
        String id,
        String run,
        String group,
        String destination,
        Instant at,
        List<Table> tables) {
    private static final int VERSION = 1;

    /** @param rows applied in this run */
    record Table(String name, long rows) {}

    static Announcement of(RunProgress run, GroupAt subject, Instant now) {
        String id = String.join("/", run.state().run(), subject.group(), subject.destination());
        List<Table> tables = run.tablesOf(subject).stream()
                .map(table -> new Table(
                        table.name(),
                        table.state().appliedAt(subject.destination()).stream()
                                .mapToLong(Delivered.Applied::rows)
                                .sum()))
                .toList();
        return new Announcement(
                VERSION, "group-complete", id, run.state().run(), subject.group(), subject.destination(), now, tables);
    }
}
