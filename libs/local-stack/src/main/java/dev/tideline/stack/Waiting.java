package dev.tideline.stack;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Polling with a limit. */
final class Waiting {
    /** Generous, since it only ends a wait for something that hangs: a process that fails is noticed at once. */
    static final Duration LIMIT = Duration.ofMinutes(3);

    private static final Duration STEP = Duration.ofMillis(40);

    private Waiting() {}

    static <T> T forValue(Supplier<Optional<T>> attempt, Supplier<String> complaint) {
        long start = System.nanoTime();
        while (true) {
            Optional<T> value = attempt.get();
            if (value.isPresent()) {
                return value.get();
            }
            if (System.nanoTime() - start > LIMIT.toNanos()) {
                throw new Failure(ErrorCode.STACK_FAILED, complaint.get());
            }
            pause(STEP);
        }
    }

    static void until(BooleanSupplier condition, Supplier<String> complaint) {
        forValue(() -> Optional.of(condition.getAsBoolean()).filter(met -> met), complaint);
    }

    static void pause(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(ErrorCode.STACK_FAILED, "Interrupted while waiting for the local stack.", e);
        }
    }
}
