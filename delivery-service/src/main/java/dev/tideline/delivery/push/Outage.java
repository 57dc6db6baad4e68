package dev.tideline.delivery.push;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import dev.tideline.core.event.Delivered;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Spares each of hundreds of tables its own wait for a destination that does not answer. */
final class Outage {
    private static final int FAILURES_IN_A_ROW = 3;
    private static final Duration BELIEVED_FOR = Duration.ofSeconds(15);

    private int failures;
    private @Nullable Problem problem;
    private Instant lastFailure = Instant.MIN;

    /** A run that began after the last failure, such as an operator's retry, gets a real try. */
    synchronized Optional<Problem> knownTo(Instant runStart, Instant now) {
        boolean believed = failures >= FAILURES_IN_A_ROW
                && runStart.isBefore(lastFailure)
                && now.isBefore(lastFailure.plus(BELIEVED_FOR));
        return believed ? Optional.ofNullable(problem) : Optional.empty();
    }

    synchronized void observe(Delivered.Outcome outcome, Instant now) {
        if (outcome instanceof Delivered.Failed failed && failed.problem().code() == ErrorCode.STORAGE_UNREACHABLE) {
            failures++;
            problem = failed.problem();
            lastFailure = now;
        } else {
            failures = 0;
        }
    }
}
