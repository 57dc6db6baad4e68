package dev.tideline.extractor.pod;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import org.jspecify.annotations.Nullable;

/** The call did not reach Fusion's application, so it had no effect there. */
public final class TurnedAway extends Failure {
    private static final long serialVersionUID = 1L;

    public TurnedAway(ErrorCode code, String message, @Nullable Throwable cause) {
        super(code, message, cause);
    }
}
