package dev.tideline.core.api;

import dev.tideline.core.Word;
import java.time.Instant;
import java.util.List;

/**
 * A run as it stands now. The counts are of due tables.
 *
 * @param failed tables that have failed or are blocked
 * @param notes why the run waits, such as a blackout
 */
public record RunView(
        String run,
        Status status,
        String trigger,
        Instant startedAt,
        int planned,
        int extracting,
        int fired,
        int delivered,
        int failed,
        long rows,
        List<Destination> destinations,
        List<String> notes) {

    public enum Status implements Word {
        RUNNING,
        /** The report is past its deadline: the verifier is down. */
        OVERDUE,
        COMPLETE,
        FAILED
    }

    public record Destination(String name, int planned, int delivered, int failed, boolean paused) {}
}
