package dev.tideline.delivery.delta.log;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.storage.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** One table's place in a store. Files are named relative to it. */
public record Folder(ObjectStore store, String table) {
    public Listing list() {
        return Listing.of(key(""), store.list(key("")));
    }

    /** A path that DuckDB can read: the file itself in a directory, otherwise a download. */
    public Path fetch(String name, Path downloads) {
        return store.localPath(key(name)).orElseGet(() -> download(name, downloads));
    }

    public void put(String name, Path file) {
        store.write(key(name), file);
    }

    public void delete(String name) {
        store.delete(key(name));
    }

    String key(String name) {
        return table + "/" + name;
    }

    Failure vanished(String name) {
        return new Failure(ErrorCode.FILE_CORRUPT, key(name) + " was removed while Tideline was reading the table.");
    }

    private Path download(String name, Path downloads) {
        Path copy = downloads.resolve(UUID.randomUUID() + ".parquet");
        try (InputStream content = store.open(key(name)).orElseThrow(() -> vanished(name))) {
            Files.copy(content, copy);
            return copy;
        } catch (IOException e) {
            throw new Failure(
                    ErrorCode.STORAGE_UNREACHABLE, "The download of " + key(name) + " broke off: " + e.getMessage(), e);
        }
    }
}
