package dev.tideline.verifier.anomaly;

import org.jspecify.annotations.Nullable;

/** What one incremental extract of a table brought. */
record Increment(String extract, long rows, @Nullable String watermark) {}
