package dev.tideline.delivery.delta;

import dev.tideline.delivery.delta.log.Snapshot;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The last version seen of each table, for as long as memory allows. It is checked against the log before each use. */
final class Snapshots {
    private final Map<String, SoftReference<Snapshot>> byTable = new ConcurrentHashMap<>();

    Snapshot known(String table) {
        return Optional.ofNullable(byTable.get(table)).map(SoftReference::get).orElse(Snapshot.NONE);
    }

    void keep(String table, Snapshot snapshot) {
        byTable.put(table, new SoftReference<>(snapshot));
    }
}
