package dev.tideline.storage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tideline.core.Json;
import dev.tideline.core.batch.Versions;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small records that must outlive the database, kept as JSON in the landing area. A name may hold slashes. */
public final class Notes {
    private static final String SUFFIX = ".json";

    private final ObjectStore store;

    record Envelope(int version, JsonNode note) {
        static final int VERSION = 1;

        Envelope {
            Versions.require("note", version, VERSION);
        }
    }

    Notes(ObjectStore store) {
        this.store = store;
    }

    public <T> Optional<Versioned<T>> read(String name, Class<T> type) {
        String key = keyOf(name);
        return store.read(key).map(found -> {
            JsonNode note = StoredJson.parse(key, found.value(), Envelope.class).note();
            return new Versioned<>(StoredJson.parse(key, Json.bytes(note), type), found.version());
        });
    }

    /**
     * Returns the new version, or nothing if someone else wrote first.
     *
     * @param version as read; absent for a note that must not exist yet
     */
    public Optional<String> write(String name, Object note, @Nullable String version) {
        return store.swap(
                keyOf(name), Json.bytes(new Envelope(Envelope.VERSION, Json.MAPPER.valueToTree(note))), version);
    }

    public void delete(String name) {
        store.delete(keyOf(name));
    }

    /** The names that start with the prefix. */
    public Stream<String> names(String prefix) {
        return store.list(Layout.NOTES + prefix)
                .map(StoredObject::key)
                .filter(key -> key.endsWith(SUFFIX))
                .map(key -> key.substring(Layout.NOTES.length(), key.length() - SUFFIX.length()));
    }

    private static String keyOf(String name) {
        return Layout.NOTES + name + SUFFIX;
    }
}
