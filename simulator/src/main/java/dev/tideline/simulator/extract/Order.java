package dev.tideline.simulator.extract;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One run to make.
 *
 * @param jobId 0 for a global run
 * @param lastExtractDates the job's or the pod's own, by store; the run moves them
 * @param splitBytes the size of CSV at which a new file begins
 */
public record Order(
        long requestId,
        long jobId,
        ExtractType type,
        List<Selection> selections,
        Map<String, Instant> lastExtractDates,
        Target target,
        boolean gzip,
        long splitBytes,
        boolean statusFile) {
    public static final long GIGABYTE = 1L << 30;

    public List<String> stores() {
        return selections.stream().map(Selection::store).toList();
    }
}
