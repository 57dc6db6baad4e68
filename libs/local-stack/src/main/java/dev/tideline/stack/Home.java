package dev.tideline.stack;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that holds all of a stack's state. */
record Home(Path path) {
    static Home at(Path path) {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new Failure(ErrorCode.STACK_FAILED, "The home " + path + " is a file. It must be a folder.");
        }
        return new Home(Io.privateFolder(path));
    }

    /** Each part is private by itself, since a home that the user made may not be. */
    Path folder(String name) {
        return Io.privateFolder(path.resolve(name));
    }

    Path stackFile() {
        return path.resolve("stack.json");
    }

    /** Held by the owner from first to last. */
    Path ownerLock() {
        return folder("locks").resolve("owner");
    }

    /** Held by the owner once it has removed any earlier owner's stack file. */
    Path freshLock() {
        return folder("locks").resolve("fresh");
    }

    /** Shared by the attached processes. The owner takes it before it stops. */
    Path usersLock() {
        return folder("locks").resolve("users");
    }
}
