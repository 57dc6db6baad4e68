package dev.tideline.delivery.destination;

import dev.tideline.core.batch.Manifest;
import dev.tideline.core.config.TableDefinition;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A landed batch on its way to one destination. */
public record Batch(String installation, TableDefinition table, Manifest manifest, Contents contents, Intent intent) {
    public enum Intent {
        /** Merge it into what is stored. */
        CONTINUE,
        /** An operator asked for this full batch. Merge it, but let it change column types and the key. */
        RELOAD,
        /** What is stored is absent, spoilt or adopted, and counts for nothing. The batch replaces it. */
        REBUILD
    }

    /** The batch's files, by the names in its manifest. */
    public interface Contents {
        InputStream open(String file);
    }

    /** The cursor of a destination that has applied this batch. */
    public Cursor cursor(Cursor.@Nullable HeldDelete held) {
        return new Cursor(Cursor.VERSION, installation, manifest.batch(), held, null);
    }
}
