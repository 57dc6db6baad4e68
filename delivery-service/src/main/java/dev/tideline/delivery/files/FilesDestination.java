package dev.tideline.delivery.files;

import dev.tideline.core.config.TableDefinition;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.delivery.destination.Target;
import dev.tideline.storage.ObjectStore;

/**
 * Keeps each batch as a folder of files. Readers may remove a folder that they have read.
 *
 * <pre>
 * TABLE/BATCH/…                 the files
 * TABLE/BATCH/manifest.json     written after them
 * _tideline/TABLE.json          the cursor, written last
 * </pre>
 */
public final class FilesDestination implements Destination {
    private final ObjectStore store;
    private final FileFormat format;

    /** Closing the destination closes the store. */
    public FilesDestination(ObjectStore store, FileFormat format) {
        this.store = store;
        this.format = format;
    }

    @Override
    public Target open(TableDefinition table) {
        return new FilesTarget(store, format, table.name());
    }

    @Override
    public void probe() {
        store.probe();
    }

    @Override
    public boolean wantsEveryBatch() {
        return true;
    }

    @Override
    public void close() {
        store.close();
    }
}
