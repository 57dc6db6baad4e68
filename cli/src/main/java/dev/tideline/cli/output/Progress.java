package dev.tideline.cli.output;

import dev.tideline.core.api.RunView;
import java.time.Clock;
import java.time.Duration;

/** Shows a run while it lasts. */
public interface Progress {
    void show(RunView run);

    /** How often it wants to be told. */
    Duration interval();

    static Progress bars(Terminal terminal) {
        return new ProgressBars(terminal, Clock.systemUTC());
    }

    static Progress lines(Terminal terminal) {
        return new ProgressLines(terminal, Clock.systemUTC());
    }
}
