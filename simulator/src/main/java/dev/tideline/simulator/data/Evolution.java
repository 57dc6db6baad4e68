package dev.tideline.simulator.data;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One round of the changes that a day's business makes to a store. */
final class Evolution {
    private static final int LATEST_COMMIT_SECONDS = 3600;

    private final Store store;
    private final Random random;
    private final Instant now;

    Evolution(Store store, Random random, Instant now) {
        this.store = store;
        this.random = random;
        this.now = now;
    }

    Changes run() {
        int returns = some(1, store::oldestDeletedRow, row -> store.write(stamped(row, now, Column::isLastUpdate)));
        int updates = some(1 + random.nextInt(4), () -> store.anyLiveRow(random), this::update);
        int deletes = some(random.nextInt(3), () -> store.anyLiveRow(random), store::remove);
        int inserts = some(1 + random.nextInt(3), () -> Optional.of(store.newRow()), row -> insert(row, now));
        int lateCommits = some(random.nextInt(2), () -> Optional.of(store.newRow()), this::commitLate);
        return new Changes(inserts, updates, deletes, returns, lateCommits);
    }

    private static int some(int tries, Supplier<Optional<Row>> source, Consumer<Row> change) {
        int made = 0;
        for (int i = 0; i < tries; i++) {
            Optional<Row> row = source.get();
            row.ifPresent(change);
            made += row.isPresent() ? 1 : 0;
        }
        return made;
    }

    /** Moves only one of the last-update columns, as a change to one of the tables behind a view does. */
    private void update(Row old) {
        List<Column> stamps =
                store.columns().stream().filter(Column::isLastUpdate).toList();
        List<Column> moved = stamps.isEmpty() ? stamps : List.of(stamps.get(random.nextInt(stamps.size())));
        Map<String, String> values =
                store.sample(column -> column.purpose() == Column.Purpose.VALUE, random.nextInt(1_000_000), 1);
        store.replace(old, stamped(store.overlay(old, values), now, moved::contains));
    }

    /** A transaction that stamped its row a while ago and only now becomes visible. */
    private void commitLate(Row row) {
        insert(row, now.minusSeconds(1L + random.nextInt(LATEST_COMMIT_SECONDS)));
    }

    private void insert(Row row, Instant at) {
        store.write(stamped(row, at, column -> column.isLastUpdate() || column.isCreation()));
    }

    private Row stamped(Row row, Instant at, Predicate<Column> which) {
        return store.overlay(
                row,
                store.columns().stream()
                        .filter(which)
                        .collect(Collectors.toMap(Column::name, column -> Times.text(at))));
    }
}
