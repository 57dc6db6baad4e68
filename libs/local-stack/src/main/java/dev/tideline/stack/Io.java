package dev.tideline.stack;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** Files that only their owner can read, and I/O without checked exceptions. */
final class Io {
    interface Call<T> {
        T call() throws IOException;
    }

    interface Action {
        void run() throws IOException;
    }

    private Io() {}

    static <T> T get(Call<T> call) {
        try {
            return call.call();
        } catch (IOException e) {
            throw new Failure(ErrorCode.STACK_FAILED, "The local stack cannot use a file or start a program: " + e, e);
        }
    }

    static void run(Action action) {
        get(() -> {
            action.run();
            return true;
        });
    }

    /** Returns the real path. A folder that exists keeps its permissions. */
    static Path privateFolder(Path folder) {
        return get(() -> {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
            return folder.toRealPath();
        });
    }

    /** Readers see the old text or the new, never a part. */
    static void writePrivately(Path file, String text) {
        run(() -> {
            Path draft = Files.createTempFile(file.getParent(), ".draft", "");
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    /** Empty if the file is missing, even if it vanishes just now. */
    static Optional<String> read(Path file) {
        return get(() -> {
            try {
                return Optional.of(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
            } catch (NoSuchFileException absent) {
                return Optional.empty();
            }
        });
    }

    static void delete(Path fileOrFolder) {
        if (Files.exists(fileOrFolder)) {
            run(() -> PathUtils.delete(fileOrFolder));
        }
    }
}
