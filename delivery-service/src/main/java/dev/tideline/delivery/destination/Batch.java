package dev.tideline.delivery.destination;

import dev.tideline.core.batch.Manifest;
import dev.tideline.core.config.TableDefinition;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A landed batch on its way to one destination.
 *
 * @param later for a late batch, the later extracts that come before it in the log
 */
public record Batch(
        String installation,
        TableDefinition table,
        Manifest manifest,
        Contents contents,
        Intent intent,
        List<Batch> later) {
    public Batch(String installation, TableDefinition table, Manifest manifest, Contents contents, Intent intent) {
        this(installation, table, manifest, contents, intent, List.of());
    }

    public Batch after(List<Batch> laterExtracts) {
        return new Batch(installation, table, manifest, contents, intent, laterExtracts);
    }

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
