package dev.tideline.delivery.destination.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.Json;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.destination.Batch.Intent;
import dev.tideline.delivery.destination.CursorMoved;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.delivery.destination.Place;
import dev.tideline.delivery.destination.Position;
import dev.tideline.delivery.destination.Receipt;
import dev.tideline.delivery.destination.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Puts one random history through a destination and the model, and compares cells, counts and cursor after each step. */
public final class History {
    private static final int STEPS = 12;

    private final String table;
    private final Place place;
    private final Random random;
    private final Source source;
    private final Model model = new Model();
    private final List<String> story = new ArrayList<>();
    private Destination destination;
    private Batch last;

    private History(long seed, String table, Place place) {
        this.table = table;
        this.place = place;
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.source = new Source(seed, random, table);
        this.destination = place.connect();
    }

    public static void run(long seed, String table, Place place) {
        History history = new History(seed, table, place);
        try {
            history.deliver(history.source.extract(Kind.FULL, 0.9, false, Intent.REBUILD));
            for (int step = 0; step < STEPS; step++) {
                history.step();
            }
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "Repeat with -Dseed=" + seed + " -Dhistories=1\n" + history.source + "\n"
                            + String.join("\n", history.story) + "\n" + e,
                    e);
        } finally {
            history.destination.close();
        }
    }

    private void step() {
        if (oneIn(5)) {
            story.add("restart");
            destination.close();
            destination = place.connect();
        }
        if (oneIn(2)) {
            source.drift();
        }
        if (model.held() != null && oneIn(2)) {
            decide(!oneIn(4));
        } else if (oneIn(15)) {
            story.add("wipe");
            place.wipe(table);
            deliver(source.extract(Kind.FULL, 0.9, false, Intent.REBUILD));
        } else if (source.hasKey() && oneIn(2)) {
            deliver(source.extract(
                    Kind.CHANGES, List.of(0.0, 0.02, 0.1, 0.6).get(random.nextInt(4)), oneIn(4), Intent.CONTINUE));
        } else {
            Kind kind = source.hasKey() && oneIn(2) ? Kind.KEYS : Kind.FULL;
            deliver(source.extract(
                    kind, List.of(0.0, 0.3, 0.9, 0.9, 1.0).get(random.nextInt(5)), oneIn(6), Intent.CONTINUE));
        }
    }

    private void deliver(Extract extract) {
        story.add(extract.toString());
        Batch batch = extract.batch();
        if (model.refuses(extract)) {
            assertThatThrownBy(() -> destination.open(batch.table()).apply(batch))
                    .isInstanceOfSatisfying(
                            Failure.class,
                            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.INCOMPATIBLE_SCHEMA));
            compare();
            deliver(source.extract(Kind.FULL, 0.9, false, Intent.RELOAD));
            return;
        }
        Target duplicate = destination.open(batch.table());
        Receipt receipt = destination.open(batch.table()).apply(batch);
        last = batch;
        assertThat(receipt.counts()).isEqualTo(model.apply(extract));
        assertThat(receipt.warnings().stream().anyMatch(warning -> warning.code() == ErrorCode.KEYS_MISSING))
                .as("keys missing")
                .isEqualTo(model.keysMissing());
        if (!extract.is(Kind.KEYS)) {
            assertThat(receipt.counts().accountedFor()).isEqualTo(extract.rows().size());
        }
        if (oneIn(5)) {
            story.add("the same again");
            assertThatThrownBy(() -> duplicate.apply(batch)).isInstanceOf(CursorMoved.class);
        }
        compare();
    }

    private void decide(boolean approved) {
        story.add(approved ? "approve" : "reject");
        Batch proof = model.heldExtract().batch();
        Receipt receipt = destination.open(proof.table()).decide(proof, approved);
        assertThat(receipt.counts()).isEqualTo(model.decide(approved));
        compare();
    }

    private void compare() {
        assertThat(destination.open(last.table()).position())
                .isInstanceOfSatisfying(
                        Position.At.class,
                        at -> assertThat(at.cursor().wantingReload(null)).isEqualTo(last.cursor(model.held())));
        List<Map<String, Object>> stored =
                place.rows(table).stream().map(History::comparable).toList();
        List<Map<String, Object>> expected = model.rows(place::nameOf);
        assertThat(without(stored, expected).limit(2))
                .as("rows that differ from the model")
                .isEqualTo(without(expected, stored).limit(2).toList());
    }

    private static Stream<Map<String, Object>> without(
            List<Map<String, Object>> rows, List<Map<String, Object>> others) {
        Map<Map<String, Object>, Integer> left = new HashMap<>();
        others.forEach(row -> left.merge(row, 1, Integer::sum));
        return rows.stream()
                .filter(row -> left.merge(row, -1, Integer::sum) < 0)
                .sorted(Comparator.comparing(Object::toString));
    }

    private static Map<String, Object> comparable(Map<String, Object> row) {
        Map<String, Object> values = new TreeMap<>();
        row.forEach((column, value) -> values.put(
                column,
                column.equals("_rescued") && value != null
                        ? Json.read(value.toString(), Map.class)
                        : Cell.comparable(value)));
        return values;
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }
}
