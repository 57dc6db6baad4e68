package dev.tideline.planner.firing;

import dev.tideline.core.config.Config;
import dev.tideline.core.event.Event;
import dev.tideline.planner.runs.RunStore;
import dev.tideline.planner.runs.Switches;
import dev.tideline.runtime.work.Claim;
import dev.tideline.runtime.work.WorkKind;
import dev.tideline.runtime.work.WorkTable;
import dev.tideline.runtime.work.Workers;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Carries out {@link Firing}'s decisions. They all come from one row of work, so one replica at a time makes them. */
@Singleton
public class Dispatcher {
    private static final WorkKind<String> FIRE = new WorkKind<>("fire", String.class);

    private final WorkTable work;
    private final RunStore runs;
    private final Switches switches;
    private final Config config;
    private final Clock clock;
    private final Instant awakeSince;
    private final AtomicInteger inFlight = new AtomicInteger();

    Dispatcher(WorkTable work, RunStore runs, Switches switches, Config config, Clock clock) {
        this.work = work;
        this.runs = runs;
        this.switches = switches;
        this.config = config;
        this.clock = clock;
        this.awakeSince = clock.instant();
    }

    /** Has the decision made again, once the thread's transaction commits. */
    public void wake() {
        work.wake(FIRE, "all", "");
    }

    void start(@Observes StartupEvent start, Workers workers, MeterRegistry metrics) {
        metrics.gauge("tideline.extracts.in.flight", inFlight);
        workers.start(FIRE, 1, this::fire);
        wake(); // The ceiling or a blackout may have changed.
    }

    private void fire(Claim<String> claim) {
        Instant now = clock.instant();
        Firing.Decision decision =
                Firing.decide(runs.open(), config, new Firing.Facts(switches.sourceReloads(), awakeSince), now);
        Runnable carryOut = () -> {
            decision.events().stream()
                    .collect(Collectors.groupingBy(Event::run, TreeMap::new, Collectors.toList()))
                    .forEach(runs::announce);
            runs.close(decision.closed());
        };
        decision.again()
                .ifPresentOrElse(
                        again -> claim.resumeIn(Duration.between(now, again).plusMillis(1), carryOut),
                        () -> claim.finish(carryOut));
        inFlight.set(decision.inFlight());
    }
}
