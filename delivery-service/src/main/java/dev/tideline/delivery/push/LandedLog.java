package dev.tideline.delivery.push;

import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.Manifest;
import dev.tideline.delivery.archive.Archivist;
import dev.tideline.delivery.catchup.BatchLog;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.storage.Landing;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table's log, read from the landing area. */
final class LandedLog implements BatchLog {
    private final String table;
    private final Landing landing;
    private final Archivist archivist;
    private @Nullable Long archivedUpTo;

    LandedLog(String table, Landing landing, Archivist archivist) {
        this.table = table;
        this.landing = landing;
        this.archivist = archivist;
    }

    @Override
    public Optional<Manifest> find(BatchRef batch) {
        return landing.manifest(table, batch.number())
                .filter(manifest -> manifest.batch().equals(batch));
    }

    @Override
    public boolean hasFiles(Manifest batch) {
        return landing.hasFiles(batch);
    }

    @Override
    public boolean isArchived(BatchRef batch) {
        if (archivedUpTo == null) {
            archivedUpTo = archivist.archivedUpTo(table);
        }
        return batch.number() <= archivedUpTo;
    }

    Batch.Contents contents(Manifest batch) {
        return file -> landing.open(batch, file);
    }
}
