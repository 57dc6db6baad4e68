package dev.tideline.storage;

import dev.tideline.core.batch.BatchRef;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One pass of the archive's retention. */
record Purge(ObjectStore store, Instant before) {
    void run() {
        store.list(Layout.ARCHIVE)
                .filter(file -> file.modified().isBefore(before))
                .flatMap(file -> Stream.ofNullable(Layout.place(file).table()))
                .distinct()
                .toList()
                .forEach(this::purge);
    }

    private void purge(String table) {
        // In this order, a batch that is committed or archived meanwhile is either seen as kept or not seen at all.
        NavigableSet<Long> log = Layout.logNumbers(store, table);
        Set<BatchRef> pending = Layout.batches(store, Layout.PENDING, table).keySet();
        Set<Long> kept = entriesInUse(log, pending);
        long newestPurged = 0;
        for (var archived : Layout.batches(store, Layout.ARCHIVE, table).entrySet()) {
            BatchRef batch = archived.getKey();
            List<Landing.Waiting> files = archived.getValue();
            if (pending.contains(batch)
                    || !files.stream().allMatch(file -> file.modified().isBefore(before))) {
                kept.add(batch.number());
            } else {
                files.forEach(file -> store.delete(file.key()));
                newestPurged = batch.number();
            }
        }
        // Older entries go too: an earlier pass may have had to keep them, or may have been cut short.
        log.headSet(newestPurged, true).stream()
                .filter(number -> !kept.contains(number))
                .forEach(number -> store.delete(Layout.logEntry(table, number)));
    }

    private static Set<Long> entriesInUse(NavigableSet<Long> log, Set<BatchRef> pending) {
        Set<Long> kept = new HashSet<>();
        Optional.ofNullable(log.floor(Long.MAX_VALUE)).ifPresent(kept::add);
        for (BatchRef batch : pending) {
            kept.add(batch.number());
            Optional.ofNullable(log.lower(batch.number())).ifPresent(kept::add);
        }
        return kept;
    }
}
