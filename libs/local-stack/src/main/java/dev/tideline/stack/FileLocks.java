package dev.tideline.stack;

import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Locks that the system releases when their process dies. Closing any channel of a file drops all of a process's locks
 * on it, so holders within this JVM share one channel and are counted here.
 */
final class FileLocks {
    private static final Map<Path, Entry> HELD = new HashMap<>();

    private record Entry(FileChannel channel, boolean shared, Set<Held> holders) {}

    private FileLocks() {}

    static final class Held implements AutoCloseable {
        private final Path file;

        private Held(Path file) {
            this.file = file;
        }

        @Override
        public void close() {
            release(this);
        }
    }

    static Held exclusive(Path file) {
        return Waiting.forValue(() -> tryExclusive(file), () -> "Another process keeps " + file + " locked.");
    }

    static Optional<Held> tryExclusive(Path file) {
        return tryLock(file, false);
    }

    static Optional<Held> tryShared(Path file) {
        return tryLock(file, true);
    }

    static boolean isHeldExclusively(Path file) {
        Optional<Held> probe = tryShared(file);
        probe.ifPresent(Held::close);
        return probe.isEmpty();
    }

    private static synchronized Optional<Held> tryLock(Path file, boolean shared) {
        Entry entry = HELD.get(file);
        if (entry == null) {
            FileChannel channel = Io.get(() -> FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE));
            if (!Io.get(() -> channel.tryLock(0, Long.MAX_VALUE, shared) != null)) {
                Io.run(channel::close);
                return Optional.empty();
            }
            entry = new Entry(channel, shared, new HashSet<>());
            HELD.put(file, entry);
        } else if (!shared || !entry.shared()) {
            return Optional.empty();
        }
        var held = new Held(file);
        entry.holders().add(held);
        return Optional.of(held);
    }

    private static synchronized void release(Held held) {
        Entry entry = HELD.get(held.file);
        if (entry != null && entry.holders().remove(held) && entry.holders().isEmpty()) {
            HELD.remove(held.file);
            Io.run(entry.channel()::close);
        }
    }
}
