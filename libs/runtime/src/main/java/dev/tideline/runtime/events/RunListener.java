package dev.tideline.runtime.events;

import java.util.Collection;
import java.util.List;

/** A service's one reaction to the topics that it reads. */
public interface RunListener {
    /**
     * Called for new events only, in the transaction that records them and under the run's lock. It must be quick:
     * anything slow becomes a row of the work table.
     */
    void heard(Journal.Update update);

    /** The runs for which this service has work in hand. Each gets a heartbeat, so the verifier keeps waiting. */
    default Collection<String> busyRuns() {
        return List.of();
    }
}
