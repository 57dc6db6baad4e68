package dev.tideline.delivery.delta;

import dev.tideline.core.config.TableDefinition;
import dev.tideline.delivery.decode.Decoder;
import dev.tideline.delivery.delta.log.Folder;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.delivery.destination.Target;
import dev.tideline.storage.ObjectStore;
import java.time.Clock;
import java.time.Duration;

/** Delta Lake tables that every reader opens, each in a folder of its name. */
public final class DeltaDestination implements Destination {
    private final ObjectStore store;
    private final DeltaTable.Context context;

    /**
     * @param store closed with this destination
     * @param retention how long a replaced data file stays readable
     */
    public DeltaDestination(ObjectStore store, Duration retention, Decoder decoder, Clock clock) {
        this.store = store;
        this.context = new DeltaTable.Context(decoder, new Workers(), new Snapshots(), retention, clock);
    }

    @Override
    public Target open(TableDefinition table) {
        return new DeltaTable(new Folder(store, table.name()), context);
    }

    @Override
    public void probe() {
        store.probe();
    }

    @Override
    public void close() {
        context.workers().close();
        store.close();
    }
}
