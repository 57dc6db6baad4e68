package dev.tideline.storage;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Objects under keys such as {@code a/b/c.json}. One instance serves all threads. A call that cannot be carried out
 * throws a {@link dev.tideline.core.Failure} that names the likely cause.
 */
public interface ReadableStore extends AutoCloseable {
    /** Every object whose key starts with the prefix, at any depth, in key order. Lazy, and needs no closing. */
    Stream<StoredObject> list(String prefix);

    /** The object's bytes, or nothing if it is absent. The stream may hold a connection until it is closed. */
    Optional<InputStream> open(String key);

    /** Reads a small object whole. */
    Optional<Versioned<byte[]>> read(String key);

    /** Where the object lies, or would lie, if the store is a directory. For reading only. */
    default Optional<Path> localPath(String key) {
        return Optional.empty();
    }

    @Override
    void close();
}
