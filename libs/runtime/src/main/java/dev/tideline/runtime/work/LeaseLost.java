package dev.tideline.runtime.work;

/** Another worker has taken this work over. Nothing that was to be committed with it has been. */
public final class LeaseLost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LeaseLost(String key) {
        super("The lease on " + key + " ran out.");
    }
}
