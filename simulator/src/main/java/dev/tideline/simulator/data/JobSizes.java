package dev.tideline.simulator.data;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Durations and row counts of the 397 successful stores of one real request. */
final class JobSizes {
    private static final double[] QUANTILES = {0, .25, .5, .75, .9, .95, .99};
    private static final double[] SECONDS = {9, 10, 10, 14, 26, 49, 290};
    private static final double[] ROWS = {0, 6, 74, 1_517, 10_734, 61_352, 1_154_251};

    private JobSizes() {}

    /** The middle of each of {@code count} equal strata, shuffled. The top percentile, jobs over 300 s, is left out. */
    static List<Double> strata(int count, long seed) {
        var strata = new ArrayList<Double>();
        for (int i = 0; i < count; i++) {
            strata.add((i + .5) / count * QUANTILES[QUANTILES.length - 1]);
        }
        Collections.shuffle(strata, new Random(seed));
        return strata;
    }

    static Duration duration(double quantile) {
        return Duration.ofMillis(Math.round(1000 * interpolate(SECONDS, quantile)));
    }

    static long rows(double quantile) {
        return Math.round(interpolate(ROWS, quantile));
    }

    /** On a log scale, because the tail is heavy. */
    private static double interpolate(double[] values, double quantile) {
        int upper = 1;
        while (QUANTILES[upper] < quantile) {
            upper++;
        }
        double share = (quantile - QUANTILES[upper - 1]) / (QUANTILES[upper] - QUANTILES[upper - 1]);
        return Math.expm1((1 - share) * Math.log1p(values[upper - 1]) + share * Math.log1p(values[upper]));
    }
}
