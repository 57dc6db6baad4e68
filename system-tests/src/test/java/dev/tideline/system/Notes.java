package dev.tideline.system;

import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.data.Column;
import dev.tideline.simulator.data.Store;
import dev.tideline.simulator.data.StoreDefinition;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small PVO, {@code TestAM.<name>}, of an id, a note and a last-update date. */
final class Notes {
    private Notes() {}

    static Store define(FusionSimulator fusion, String name, int rows) {
        return define(fusion, name, rows, Duration.ofMillis(20));
    }

    /** @param duration as the simulator's speed then divides it */
    static Store define(FusionSimulator fusion, String name, int rows, Duration duration) {
        Store store = fusion.define(StoreDefinition.of(
                        "TestAM." + name,
                        Column.integer("Id").asKey(),
                        Column.text("Note"),
                        Column.lastUpdate("LastUpdateDate"))
                .withDuration(duration));
        IntStream.rangeClosed(1, rows).forEach(id -> put(store, id, "note " + id));
        return store;
    }

    static void put(Store store, int id, String note) {
        store.put(Map.of("Id", Integer.toString(id), "Note", note));
    }

    static Map<String, String> of(Store store) {
        return store.rows().stream().collect(Collectors.toMap(row -> row.get("Id"), row -> row.get("Note")));
    }
}
