package dev.tideline.extractor.source;

/**
 * A place that tables are extracted from. One instance serves all threads.
 *
 * <p>An extract is a series of steps. Any step may be cut short by a crash and then repeated, on any replica, so a
 * source keeps what it must not forget in the landing area, and lands nothing twice.
 */
public interface Source extends AutoCloseable {
    /**
     * Does what can be done now, and never sleeps. After {@link Step.Done} it may be called again.
     *
     * @throws Failure a passing one has the step repeated for a while; any other ends the extract
     */
    Step advance(Extract extract);

    /** Asks the source to end whatever it is doing for the extract, and says whether it has. */
    boolean stop(Extract extract);

    /** Tries logins, roles and each table's definition. It lands nothing. */
    void check(Checkup checkup);

    @Override
    void close();
}
