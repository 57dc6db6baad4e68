package dev.tideline.runtime;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.jboss.logging.Logger;

/** Under the local stack, a service ends when its supervisor does, however that came about. */
@Singleton
class Supervision {
    private static final Duration GRACE = Duration.ofSeconds(5);

    void watchStandardInput(@Observes @Priority(0) StartupEvent start) {
        if (Settings.optional("supervised", Boolean.class).orElse(false)) {
            Loop.daemon("supervision", Supervision::exitOnEndOfInput).start();
        }
    }

    private static void exitOnEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
            Quarkus.asyncExit();
            Thread.sleep(GRACE.toMillis());
        } catch (IOException | InterruptedException e) {
            Logger.getLogger(Supervision.class).warn("Lost the supervisor", e);
        }
        Runtime.getRuntime().halt(1);
    }
}
