package dev.tideline.core;

import dev.tideline.core.config.Secret;
import org.jspecify.annotations.Nullable;

/** A failure that Tideline can explain. Its message is for users: what happened and what it most likely means. */
public class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public Failure(ErrorCode code, String message) {
        this(code, message, null);
    }

    public Failure(ErrorCode code, String message, @Nullable Throwable cause) {
        super(Secret.redact(message), cause);
        this.code = code;
    }

    /** The failure itself, the one that it wraps, or an {@link ErrorCode#INTERNAL_ERROR}. */
    public static Failure of(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof Failure failure) {
                return failure;
            }
        }
        return new Failure(ErrorCode.INTERNAL_ERROR, thrown.toString(), thrown);
    }

    public ErrorCode code() {
        return code;
    }

    public Problem problem() {
        return new Problem(code, String.valueOf(getMessage()));
    }
}
