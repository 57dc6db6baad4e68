package dev.tideline.delivery.push;

import dev.tideline.core.Durations;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.event.Delivered;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** When a failed push is tried again without anyone asking. */
final class Retries {
    private static final Duration SOONEST = Duration.ofSeconds(5);
    private static final Duration LATEST = Duration.ofMinutes(5);

    /** Mended outside Tideline, by a new secret or a grant. A batch that does not fit would only fail again. */
    private static final Set<ErrorCode> MENDED_OUTSIDE = EnumSet.of(
            ErrorCode.SAS_EXPIRED,
            ErrorCode.STORAGE_LOGIN_REFUSED,
            ErrorCode.STORAGE_ROLE_MISSING,
            ErrorCode.STORAGE_FIREWALL,
            ErrorCode.STORAGE_NOT_FOUND,
            ErrorCode.SECRET_UNAVAILABLE);

    private Retries() {}

    /** Each pause is as long as the failure has lasted, so they double. */
    static Optional<Duration> pause(ErrorCode code, Duration failingFor) {
        boolean hopeful =
                (code.isPassing() || MENDED_OUTSIDE.contains(code)) && failingFor.compareTo(Delivered.RETRY_WINDOW) < 0;
        return hopeful ? Optional.of(Durations.min(Durations.max(failingFor, SOONEST), LATEST)) : Optional.empty();
    }
}
