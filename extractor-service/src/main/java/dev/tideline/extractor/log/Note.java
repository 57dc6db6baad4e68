package dev.tideline.extractor.log;

import dev.tideline.storage.Notes;
import dev.tideline.storage.Versioned;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record in the landing area, as it was read, that can be replaced only if nobody else has done so since. */
public final class Note<T> {
    private final Notes notes;
    private final String name;
    private final Runnable fence;
    private @Nullable Versioned<T> current;

    public Note(Notes notes, String name, Class<T> type, Runnable fence) {
        this.notes = notes;
        this.name = name;
        this.fence = fence;
        this.current = notes.read(name, type).orElse(null);
    }

    public Optional<T> value() {
        return Optional.ofNullable(current).map(Versioned::value);
    }

    /** @throws Overtaken if someone else wrote first */
    public void write(T value) {
        if (!tryWrite(value)) {
            throw new Overtaken("the note " + name);
        }
    }

    public boolean tryWrite(T value) {
        fence.run();
        Optional<String> version = notes.write(name, value, current == null ? null : current.version());
        version.ifPresent(written -> current = new Versioned<>(value, written));
        return version.isPresent();
    }
}
