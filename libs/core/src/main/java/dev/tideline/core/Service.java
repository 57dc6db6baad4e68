package dev.tideline.core;

import java.util.Locale;

/** The four services. */
public enum Service {
    PLANNER,
    EXTRACTOR,
    DELIVERY,
    VERIFIER;

    /** The name of its database schema, its consumer group's suffix and its log file. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
