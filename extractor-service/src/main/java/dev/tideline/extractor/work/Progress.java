package dev.tideline.extractor.work;

import dev.tideline.core.Problem;
import dev.tideline.core.batch.Versions;
import dev.tideline.extractor.source.Extract;
import dev.tideline.extractor.source.Step;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far an extract has come, as its row in the work table keeps it.
 *
 * @param patience how long passing failures are borne
 * @param trouble the present series of them
 * @param ending set once the extract has failed and only its request remains to be stopped
 */
public record Progress(
        int version,
        Extract.Carried carried,
        Duration patience,
        @Nullable Trouble trouble,
        @Nullable Ending ending) {
    static final int VERSION = 1;
    public static final Progress NEW =
            new Progress(VERSION, Extract.Carried.NOTHING, Step.Wait.USUAL_PATIENCE, null, null);

    record Trouble(Instant since, int failures) {}

    record Ending(Instant since, Problem problem) {}

    public Progress {
        Versions.require("extract in progress", version, VERSION);
    }

    /** For one more step after the last, because a run joined during it. A failure stands. */
    Progress again(Extract extract, @Nullable Problem failure, Instant now) {
        return new Progress(
                version, extract.carried(), patience, null, failure == null ? null : new Ending(now, failure));
    }
}
