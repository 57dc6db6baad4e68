package dev.tideline.storage.directory;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A lock across threads and processes that dies with its holder and leaves no file behind. */
final class LockFile {
    /** The system's locks belong to a whole process, so its threads take turns first. */
    private static final Object[] TURNS = Stream.generate(Object::new).limit(64).toArray();

    interface Action<T> {
        T run() throws IOException;
    }

    private LockFile() {}

    static <T> T holding(Path path, Action<T> action) throws IOException {
        synchronized (TURNS[Math.floorMod(Objects.hashCode(path.getFileName()), TURNS.length)]) {
            while (true) {
                Optional<T> result = attempt(path, action);
                if (result.isPresent()) {
                    return result.get();
                }
            }
        }
    }

    /** The last holder may have unlinked the file while we waited; a token shows whether the path still leads to ours. */
    private static <T> Optional<T> attempt(Path path, Action<T> action) throws IOException {
        byte[] token = UUID.randomUUID().toString().getBytes(StandardCharsets.US_ASCII);
        try (FileChannel locked = FileChannel.open(path, CREATE, WRITE)) {
            locked.lock();
            locked.write(ByteBuffer.wrap(token), 0);
            // Closing any handle of the file would drop the lock, so this one stays open to the end.
            try (InputStream current = openOrEmpty(path)) {
                if (!Arrays.equals(current.readNBytes(token.length), token)) {
                    return Optional.empty();
                }
                try {
                    return Optional.of(action.run());
                } finally {
                    Files.deleteIfExists(path);
                }
            }
        }
    }

    private static InputStream openOrEmpty(Path path) throws IOException {
        try {
            return Files.newInputStream(path);
        } catch (NoSuchFileException e) {
            return InputStream.nullInputStream();
        }
    }
}
