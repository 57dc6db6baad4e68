package dev.tideline.runtime.events;

import dev.tideline.core.config.Config;
import dev.tideline.core.event.Heartbeat;
import dev.tideline.runtime.Loop;
import dev.tideline.runtime.Settings;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Tells the verifier that this service is alive, for each run that it is busy with. */
@Singleton
class Heartbeats {
    private @Nullable Loop loop;

    void start(
            @Observes StartupEvent start,
            RunListener listener,
            Outbox outbox,
            Config config,
            Settings settings,
            Clock clock) {
        loop = Loop.start("Sending heartbeats", () -> {
            outbox.publish(listener.busyRuns().stream()
                    .map(run -> new Heartbeat(run, clock.instant(), settings.service()))
                    .toList());
            Thread.sleep(config.report().heartbeat().toMillis());
        });
    }

    void stop(@Observes ShutdownEvent stop) {
        if (loop != null) {
            loop.close();
        }
    }
}
