package dev.tideline.verifier.anomaly;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import java.util.List;
import java.util.Optional;

/** Row counts that are odd for their table. They are warnings: the data may well be right. */
final class Anomalies {
    /** Below this many rows, neither a repeat nor a jump is worth anyone's time. */
    private static final long LARGE = 1_000;

    private static final int REPEATS_TO_FREEZE = 3;
    private static final int HISTORY_NEEDED = 3;
    private static final int SPIKE_FACTOR = 10;
    private static final long BUSY = 10;

    private Anomalies() {}

    /** @param earlier oldest first */
    static Optional<Problem> in(Increment latest, List<Increment> earlier) {
        if (isFrozen(latest, earlier)) {
            return Optional.of(new Problem(
                    ErrorCode.FROZEN_WATERMARK,
                    "The last " + REPEATS_TO_FREEZE + " increments each brought " + latest.rows()
                            + " rows while the watermark stood at " + latest.watermark() + "."));
        }
        if (earlier.size() < HISTORY_NEEDED) {
            return Optional.empty();
        }
        long[] counts = earlier.stream().mapToLong(Increment::rows).sorted().toArray();
        long usual = counts[counts.length / 2];
        if (latest.rows() >= LARGE
                && latest.rows() > SPIKE_FACTOR * usual
                && latest.rows() > 2 * counts[counts.length - 1]) {
            return Optional.of(new Problem(
                    ErrorCode.ROW_SPIKE, latest.rows() + " rows came, where about " + usual + " are usual."));
        }
        if (latest.rows() == 0 && counts[0] > 0 && usual >= BUSY) {
            return Optional.of(
                    new Problem(ErrorCode.SUDDEN_ZERO, "No rows came, where about " + usual + " are usual."));
        }
        return Optional.empty();
    }

    private static boolean isFrozen(Increment latest, List<Increment> earlier) {
        int before = REPEATS_TO_FREEZE - 1;
        return latest.rows() >= LARGE
                && latest.watermark() != null
                && earlier.size() >= before
                && earlier.subList(earlier.size() - before, earlier.size()).stream()
                        .allMatch(other -> other.rows() == latest.rows()
                                && latest.watermark().equals(other.watermark()));
    }
}
