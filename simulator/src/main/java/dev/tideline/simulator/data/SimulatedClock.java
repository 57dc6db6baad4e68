package dev.tideline.simulator.data;

import java.time.Duration;
import java.time.Instant;

/** The pod's clock, for data stamps, file names and extract dates. It is the wall clock until it is told otherwise. */
public final class SimulatedClock {
    private Instant wallAtChange = Instant.now();
    private Instant shownAtChange = wallAtChange;
    private double rate = 1;

    public synchronized Instant now() {
        return shownAt(Instant.now());
    }

    public synchronized void advance(Duration jump) {
        if (jump.isNegative()) {
            throw new IllegalArgumentException("The clock only moves forward, not by " + jump);
        }
        shownAtChange = shownAtChange.plus(jump);
    }

    /** From now on, each real second is this many seconds. */
    public synchronized void runAt(double newRate) {
        if (!(newRate > 0)) {
            throw new IllegalArgumentException("The clock's rate must be above zero, not " + newRate);
        }
        Instant wall = Instant.now();
        shownAtChange = shownAt(wall);
        wallAtChange = wall;
        rate = newRate;
    }

    private Instant shownAt(Instant wall) {
        return shownAtChange.plusNanos(
                (long) (Duration.between(wallAtChange, wall).toNanos() * rate));
    }
}
