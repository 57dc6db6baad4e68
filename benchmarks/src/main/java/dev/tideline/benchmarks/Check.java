package dev.tideline.benchmarks;

/** A fast run with wrong data counts for nothing. */
final class Check {
    private Check() {}

    static void that(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    static void equal(String what, Object found, Object expected) {
        that(found.equals(expected), what + ": expected " + expected + ", but found " + found);
    }
}
