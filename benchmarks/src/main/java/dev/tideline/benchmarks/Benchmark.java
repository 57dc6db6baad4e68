package dev.tideline.benchmarks;

import java.util.List;

/** Warms both sides up, then times them in turn. Wrong data on either side is an exception. */
interface Benchmark {
    /** The last comparison is printed last. */
    List<Comparison> run(Trial trial) throws Exception;
}
