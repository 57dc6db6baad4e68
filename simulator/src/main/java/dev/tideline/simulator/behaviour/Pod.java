package dev.tideline.simulator.behaviour;

import dev.tideline.simulator.data.SimulatedClock;
import dev.tideline.simulator.data.Stores;
import java.time.Duration;

/** What every part of the simulator shares. */
public record Pod(Stores stores, SimulatedClock clock, Variants variants, Faults faults, double speed) {
    public boolean has(Variant variant) {
        return variants.has(variant);
    }

    /** How long something takes here that takes this long on a real pod. */
    public Duration scaled(Duration real) {
        return Duration.ofNanos((long) (real.toNanos() / speed));
    }
}
