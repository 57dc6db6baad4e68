package dev.tideline.cli.client;

import dev.tideline.cli.output.Exit;
import java.time.Duration;

/** Waiting, for commands that end when they are interrupted. */
public final class Pause {
    private Pause() {}

    public static void of(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** Until Ctrl-C. */
    public static Exit forever() {
        while (true) {
            of(Duration.ofDays(1));
        }
    }

    static Exit interrupted() {
        Thread.currentThread().interrupt();
        return Exit.problem("Interrupted.");
    }
}
