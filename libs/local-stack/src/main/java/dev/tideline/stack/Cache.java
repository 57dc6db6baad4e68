package dev.tideline.stack;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A folder for what all homes share and can make again. Deleting it while no stack runs loses nothing. */
final class Cache {
    private Cache() {}

    /** The user's cache, or {@code otherwise} for an account that has no home directory to write to. */
    static Path folder(Path otherwise) {
        Path base = Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .map(Path::of)
                .orElse(Path.of(System.getProperty("user.home"), ".cache"));
        boolean usable = base.isAbsolute() && Files.isWritable(Files.exists(base) ? base : base.getParent());
        return Io.privateFolder(usable ? base.resolve("tideline") : otherwise);
    }
}
