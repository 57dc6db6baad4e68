package dev.tideline.stack;

import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Ends all that an owner has started: on request, or when its JVM shuts down. */
final class Lifetime {
    private final Ownership ownership;
    private final Thread hook = new Thread(this::end, "stack-shutdown");
    private final Deque<List<Child>> tiers = new ConcurrentLinkedDeque<>();
    private volatile boolean ending;

    Lifetime(Ownership ownership) {
        this.ownership = ownership;
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** The children added last are stopped first. */
    synchronized void add(List<Child> children) {
        tiers.push(children);
        if (ending) {
            Child.retire(children);
        }
    }

    boolean isEnding() {
        return ending;
    }

    void rotateLogs() {
        tiers.forEach(tier -> tier.forEach(Child::rotateLog));
    }

    synchronized void end() {
        ending = true;
        // Ctrl-C stops PostgreSQL ahead of its turn, which must not count as a crash.
        tiers.forEach(tier -> tier.forEach(Child::markRetired));
        try {
            ownership.leave();
        } finally {
            tiers.forEach(Child::retire);
            ownership.release();
            removeHook();
        }
    }

    private void removeHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook has been started, and finds nothing left to do.
        }
    }
}
