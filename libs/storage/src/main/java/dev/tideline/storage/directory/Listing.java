package dev.tideline.storage.directory;

import dev.tideline.core.Failure;
import dev.tideline.storage.StoredObject;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Walks a directory in key order, one folder at a time, while others add and remove files. */
final class Listing {
    private final Path root;
    private final Function<IOException, Failure> explain;

    /** Entries yet to visit. A folder's key ends in a slash. */
    private final TreeMap<String, BasicFileAttributes> ahead = new TreeMap<>();

    private Listing(Path root, Function<IOException, Failure> explain) {
        this.root = root;
        this.explain = explain;
    }

    static Stream<StoredObject> of(Path root, String prefix, Function<IOException, Failure> explain) {
        Listing listing = new Listing(root, explain);
        int nameStart = prefix.lastIndexOf('/') + 1;
        listing.enter(prefix.substring(0, nameStart), prefix.substring(nameStart));
        return Stream.iterate(listing.next(), Optional::isPresent, previous -> listing.next())
                .map(Optional::orElseThrow);
    }

    private Optional<StoredObject> next() {
        for (var entry = ahead.pollFirstEntry(); entry != null; entry = ahead.pollFirstEntry()) {
            BasicFileAttributes found = entry.getValue();
            if (!found.isDirectory()) {
                return Optional.of(new StoredObject(
                        entry.getKey(), found.size(), found.lastModifiedTime().toInstant()));
            }
            enter(entry.getKey(), "");
        }
        return Optional.empty();
    }

    private void enter(String folder, String nameStart) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(root.resolve(folder))) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.startsWith(nameStart) && !name.startsWith(DirectoryStore.HIDDEN)) {
                    add(folder + name, entry);
                }
            }
        } catch (NoSuchFileException | NotDirectoryException expected) {
            // No key starts with this folder.
        } catch (IOException e) {
            throw explain.apply(e);
        }
    }

    /** A link to a file counts as that file. A link to a folder could loop, and is left out. */
    private void add(String key, Path entry) throws IOException {
        try {
            BasicFileAttributes found = Files.readAttributes(entry, BasicFileAttributes.class);
            if (found.isRegularFile()) {
                ahead.put(key, found);
            } else if (found.isDirectory() && !Files.isSymbolicLink(entry)) {
                ahead.put(key + "/", found);
            }
        } catch (NoSuchFileException expected) {
            // It was removed a moment ago.
        }
    }
}
