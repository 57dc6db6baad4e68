package dev.tideline.planner.firing;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Which waiting table goes first. A reload that a destination called for waits behind the regular work. */
final class Order {
    private Order() {}

    /**
     * By priority, then dependency order, then longest first. One exception: a job that outlasts all the other waiting
     * work goes ahead of its dependencies, since each moment that it waits ends the run a moment later.
     */
    static List<Candidate> rolling(List<Candidate> waiting, int ceiling) {
        long millisPerSlot =
                waiting.stream().mapToLong(Candidate::expectedMillis).sum() / ceiling;
        return waiting.stream()
                .sorted(Comparator.comparing(Candidate::isSecondPass)
                        .thenComparing(Candidate::priority, Comparator.reverseOrder())
                        .thenComparing(candidate -> candidate.expectedMillis() <= millisPerSlot)
                        .thenComparingInt(Candidate::level)
                        .thenComparing(Candidate::expectedMillis, Comparator.reverseOrder()))
                .toList();
    }

    /** The lowest dependency level, by priority. */
    static List<Candidate> nextWave(List<Candidate> waiting) {
        Comparator<Candidate> stage =
                Comparator.comparing(Candidate::isSecondPass).thenComparingInt(Candidate::level);
        Candidate first = Collections.min(waiting, stage);
        return waiting.stream()
                .filter(candidate -> stage.compare(candidate, first) == 0)
                .sorted(Comparator.comparing(Candidate::priority, Comparator.reverseOrder()))
                .toList();
    }
}
