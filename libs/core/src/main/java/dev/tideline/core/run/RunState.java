package dev.tideline.core.run;

import dev.tideline.core.Service;
import dev.tideline.core.event.Announced;
import dev.tideline.core.event.DestinationPaused;
import dev.tideline.core.event.Event;
import dev.tideline.core.event.GroupAt;
import dev.tideline.core.event.Reported;
import dev.tideline.core.event.RunCancelled;
import dev.tideline.core.event.RunPlanned;
import dev.tideline.core.event.TableEvent;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that a run's events have said. The same events give the same state, in any order and however often.
 *
 * @param lastHeard the time of the newest event from each service
 */
public record RunState(
        String run,
        @Nullable RunPlanned plan,
        Map<String, TableState> tables,
        boolean cancelled,
        Set<String> pausedDestinations,
        Map<GroupAt, Announced> announced,
        Map<Service, Instant> lastHeard,
        @Nullable Reported report) {

    public static RunState empty(String run) {
        return new RunState(run, null, Map.of(), false, Set.of(), Map.of(), Map.of(), null);
    }

    public RunState fold(Collection<? extends Event> events) {
        if (events.isEmpty()) {
            return this;
        }
        RunPlanned newPlan = plan;
        Reported newReport = report;
        boolean nowCancelled = cancelled;
        Map<String, TableState> newTables = new TreeMap<>(tables);
        Set<String> paused = new TreeSet<>(pausedDestinations);
        Map<GroupAt, Announced> announcements = new HashMap<>(announced);
        Map<Service, Instant> heard = new HashMap<>(lastHeard);
        for (Event event : events) {
            heard.merge(event.topic().publisher(), event.at(), (one, other) -> one.isAfter(other) ? one : other);
            if (event instanceof TableEvent about) {
                newTables.put(
                        about.table(),
                        newTables.getOrDefault(about.table(), TableState.EMPTY).with(about));
            } else if (event instanceof RunPlanned planned) {
                newPlan = planned;
                paused.addAll(planned.pausedDestinations());
            } else if (event instanceof RunCancelled) {
                nowCancelled = true;
            } else if (event instanceof DestinationPaused pause) {
                paused.add(pause.destination());
            } else if (event instanceof Announced announcement) {
                announcements.put(announcement.subject(), announcement);
            } else if (event instanceof Reported reported) {
                newReport = reported;
            }
        }
        return new RunState(run, newPlan, newTables, nowCancelled, paused, announcements, heard, newReport);
    }

    public TableState table(String name) {
        return tables.getOrDefault(name, TableState.EMPTY);
    }

    /** Whether the plan and each of its tables have arrived. */
    public boolean hasWholePlan() {
        return plan != null
                && tables.values().stream()
                                .filter(table -> table.planned() != null)
                                .count()
                        == plan.tables();
    }

    /** Whether nothing new should start for this run. */
    public boolean isOver() {
        return cancelled || report != null;
    }
}
