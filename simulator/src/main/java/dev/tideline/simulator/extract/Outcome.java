package dev.tideline.simulator.extract;

import java.time.Instant;
import java.util.List;

/** How one store fared in one half, data or keys, of a run. */
record Outcome(
        String store,
        Content content,
        Instant runDate,
        Status status,
        String message,
        long reportedRows,
        List<ProducedFile> files) {
    enum Status {
        SUCCESS,
        SUCCESS_WITH_WARNING,
        FAILURE
    }

    static Outcome failure(String store, Content content, Instant runDate, String cause, List<ProducedFile> partial) {
        String trace = "oracle.obiacm.dataExtract.DataExtractException: " + store + " - " + cause
                + "\n\tat oracle.obiacm.queryprocessing.BIServerQuery.runQuery(BIServerQuery.java:1576)\n";
        return new Outcome(store, content, runDate, Status.FAILURE, trace, rowsIn(partial), partial);
    }

    static long rowsIn(List<ProducedFile> files) {
        return files.stream()
                .filter(file -> file.content().holdsRows())
                .mapToLong(ProducedFile::rows)
                .sum();
    }

    boolean failed() {
        return status == Status.FAILURE;
    }
}
