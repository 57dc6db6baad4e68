package dev.tideline.simulator.data;

import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A store as it was at one instant. Its rows can be streamed any number of times. */
public record Snapshot(String store, Instant takenAt, List<Field> fields, Supplier<Stream<Row>> rows) {
    public List<Field> fields(Predicate<Column> test) {
        return fields.stream().filter(field -> test.test(field.column())).toList();
    }
}
