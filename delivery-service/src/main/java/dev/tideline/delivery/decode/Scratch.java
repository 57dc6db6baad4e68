package dev.tideline.delivery.decode;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A working folder that closing removes, with all that is in it. */
public record Scratch(Path path) implements AutoCloseable {
    static Scratch emptied(Path path) {
        Scratch scratch = new Scratch(path.toAbsolutePath());
        scratch.close();
        try {
            Files.createDirectories(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return scratch;
    }

    /** Only its owner can read it. */
    Scratch child() {
        try {
            return new Scratch(Files.createTempDirectory(Files.createDirectories(path), null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        if (!Files.exists(path)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(path)) {
            for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
