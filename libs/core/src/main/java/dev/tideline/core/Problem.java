package dev.tideline.core;

import dev.tideline.core.config.Secret;

/** An error or a warning, as events carry it. The report adds the table and the destination. */
public record Problem(ErrorCode code, String message) {
    private static final int LONGEST_MESSAGE = 2_000;

    public Problem {
        message = Secret.redact(message);
        if (message.length() > LONGEST_MESSAGE) {
            message = message.substring(0, LONGEST_MESSAGE - 1) + "…";
        }
    }
}
