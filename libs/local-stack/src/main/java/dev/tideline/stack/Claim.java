package dev.tideline.stack;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Settles which process owns a home and which attach to it. */
final class Claim {
    private Claim() {}

    /** Waits for a stack that is starting or stopping, to see which it is. */
    static Ownership ownership(Home home) {
        return Waiting.forValue(
                () -> {
                    StackFile.readLive(home).ifPresent(running -> {
                        throw inUse(home, running);
                    });
                    return Ownership.tryTake(home);
                },
                () -> neverReady(home));
    }

    static Optional<AttachedStack> attachment(Home home) {
        var attached = new AtomicReference<AttachedStack>();
        Waiting.until(
                () -> {
                    AttachedStack.ifReady(home, any -> true).ifPresent(attached::set);
                    return attached.get() != null || !FileLocks.isHeldExclusively(home.ownerLock());
                },
                () -> neverReady(home));
        return Optional.ofNullable(attached.get());
    }

    static Stack either(Home home, StackOptions options, Function<Ownership, Stack> start) {
        var told = new AtomicBoolean();
        return Waiting.forValue(
                () -> {
                    Optional<Stack> stack = Ownership.tryTake(home)
                            .map(start)
                            .or(() -> AttachedStack.ifReady(home, running -> runs(home, running, options.config())));
                    if (stack.isEmpty() && !told.getAndSet(true)) {
                        options.progress().accept("Waiting for the local stack in " + home.path());
                    }
                    return stack;
                },
                () -> neverReady(home));
    }

    /** False while the owner has yet to take up a change. It never takes up an invalid one, so that is thrown. */
    private static boolean runs(Home home, StackFile running, Path config) {
        if (!running.configVersion().isAt(config)) {
            throw inUse(home, running);
        }
        ConfigVersion now = ConfigVersion.of(config);
        if (now.digest().equals(running.configDigest())) {
            return true;
        }
        now.validate();
        return false;
    }

    private static Failure inUse(Home home, StackFile running) {
        return new Failure(
                ErrorCode.HOME_IN_USE,
                "A local stack (pid " + running.pid() + ") already runs " + running.config() + " in " + home.path()
                        + ". Stop it, or choose another --home.");
    }

    private static String neverReady(Home home) {
        return "Another process owns " + home.path() + ", but its stack is not ready after " + Waiting.LIMIT.toMinutes()
                + " minutes. Read the logs in " + home.folder("logs") + ".";
    }
}
