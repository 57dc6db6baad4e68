package dev.tideline.storage.directory;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Keeps a folder for exactly as long as it holds a file, as an object store seems to. */
record Folders(Path root) {
    private static final int ATTEMPTS = 100;

    /** @throws NoSuchFileException if the source is gone */
    void rename(Path source, Path target) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                create(parentOf(target));
                Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
                flush(parentOf(target));
                return;
            } catch (NoSuchFileException e) {
                if (!Files.exists(source)) {
                    pruneAbove(target);
                    throw e;
                }
                // Someone pruned the new folder before the file was in it.
                if (attempt == ATTEMPTS) {
                    throw new IOException(target + " cannot be created.", e);
                }
            }
        }
    }

    void create(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        create(parentOf(folder));
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException e) {
            if (Files.isRegularFile(folder)) {
                throw new IOException("A file is in the place of the folder " + folder + ".", e);
            }
        }
        flush(parentOf(folder));
    }

    void pruneAbove(Path file) throws IOException {
        Path folder = parentOf(file);
        try {
            while (!folder.equals(root) && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                Files.deleteIfExists(folder);
                folder = parentOf(folder);
            }
        } catch (DirectoryNotEmptyException expected) {
            // This folder, and so each above it, is still in use.
        }
    }

    private static void flush(Path folder) throws IOException {
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        } catch (NoSuchFileException expected) {
            // A reader has already taken the file and its folder away.
        }
    }

    private static Path parentOf(Path path) {
        return Objects.requireNonNull(path.getParent());
    }
}
