package dev.tideline.delivery.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tideline.core.Json;
import dev.tideline.core.batch.BatchFile;
import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.Manifest;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.destination.Cursor;
import dev.tideline.delivery.destination.CursorMoved;
import dev.tideline.delivery.destination.Position;
import dev.tideline.delivery.destination.Receipt;
import dev.tideline.delivery.destination.Target;
import dev.tideline.storage.Landing;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.StoredJson;
import dev.tideline.storage.StoredObject;
import dev.tideline.storage.Versioned;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table's folder and cursor. */
final class FilesTarget implements Target {
    private final ObjectStore store;
    private final FileFormat format;
    private final String table;
    private final String cursorKey;
    private Position position;
    private @Nullable String cursorVersion;

    FilesTarget(ObjectStore store, FileFormat format, String table) {
        this.store = store;
        this.format = format;
        this.table = table;
        this.cursorKey = "_tideline/" + table + ".json";
        Versioned<byte[]> cursor = store.read(cursorKey).orElse(null);
        this.cursorVersion = cursor == null ? null : cursor.version();
        this.position = cursor == null
                ? withoutCursor()
                : new Position.At(StoredJson.parse(cursorKey, cursor.value(), Cursor.class));
    }

    @Override
    public Position position() {
        return position;
    }

    @Override
    public Receipt apply(Batch batch) {
        format.render(batch, this::writeFolder);
        Cursor cursor = batch.cursor(null);
        cursorVersion =
                store.swap(cursorKey, Json.bytes(cursor), cursorVersion).orElseThrow(() -> new CursorMoved(table));
        position = new Position.At(cursor);
        return Receipt.COPIED;
    }

    private void writeFolder(Manifest manifest, Batch.Contents contents) {
        requireCursorUnmoved();
        String folder = table + "/" + manifest.batch() + "/";
        for (BatchFile file : manifest.files()) {
            try (InputStream content = contents.open(file.name())) {
                store.write(folder + file.name(), new CheckedContent(content, file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        store.write(folder + Landing.MANIFEST, forReaders(manifest));
    }

    /** The swap comes too late to keep a stale worker from bringing back a folder that a reader has removed. */
    private void requireCursorUnmoved() {
        if (!store.read(cursorKey).map(Versioned::version).equals(Optional.ofNullable(cursorVersion))) {
            throw new CursorMoved(table);
        }
    }

    /** Decrypted copies stay in landing, so the manifest must not name them. */
    private static byte[] forReaders(Manifest manifest) {
        JsonNode json = Json.MAPPER.valueToTree(manifest);
        json.path("files").forEach(file -> ((ObjectNode) file).remove("decrypted"));
        return Json.bytes(json);
    }

    /** Batch folders alone are ours: a first delivery was cut short, or the cursor was removed. */
    private Position withoutCursor() {
        return store.list(table + "/")
                .map(StoredObject::key)
                .filter(key -> !isInBatchFolder(key))
                .findFirst()
                .<Position>map(
                        key -> new Position.Foreign("Its folder holds " + key + ", which Tideline did not write."))
                .orElseGet(Position.Absent::new);
    }

    private static boolean isInBatchFolder(String key) {
        String[] parts = key.split("/", 3);
        return parts.length == 3 && BatchRef.parse(parts[1]).isPresent();
    }
}
