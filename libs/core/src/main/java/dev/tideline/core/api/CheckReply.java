package dev.tideline.core.api;

import dev.tideline.core.Failure;
import dev.tideline.core.Problem;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** @param transcripts a probe's redacted exchange, by source */
public record CheckReply(List<Result> results, Map<String, String> transcripts) {
    /**
     * @param subject such as "destination qa"
     * @param check such as "write"
     * @param problem absent if it passed; it may be a warning
     */
    public record Result(
            String subject, String check, @Nullable Problem problem) {
        /** Runs a check, which fails by throwing. */
        public static Result of(String subject, String check, Runnable attempt) {
            try {
                attempt.run();
                return new Result(subject, check, null);
            } catch (RuntimeException e) {
                return new Result(subject, check, Failure.of(e).problem());
            }
        }
    }
}
