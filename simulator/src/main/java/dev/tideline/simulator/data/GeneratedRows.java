package dev.tideline.simulator.data;

import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The rows that a store begins with. A value is computed only when it is read, so a filter or a key extract is cheap. */
record GeneratedRows(long count, List<Column> columns, List<SampleValues.Source> sources, List<Update> updates) {
    /** A change to many rows, kept as a rule so that it takes no memory. */
    record Update(LongPredicate touches, String stamp) {}

    static GeneratedRows of(StoreDefinition store, SampleValues samples) {
        return new GeneratedRows(
                store.generatedRows(),
                store.columns(),
                store.columns().stream().map(samples::of).toList(),
                List.of());
    }

    GeneratedRows with(Update update) {
        return new GeneratedRows(
                count,
                columns,
                sources,
                Stream.concat(updates.stream(), Stream.of(update)).toList());
    }

    Stream<Row> stream() {
        return LongStream.range(0, count).mapToObj(this::row);
    }

    Row row(long index) {
        int version = version(index);
        return slot -> {
            if (slot >= sources.size()) {
                return "";
            }
            return version > 0 && columns.get(slot).isLastUpdate()
                    ? updates.get(version - 1).stamp()
                    : sources.get(slot).at(index, version);
        };
    }

    private int version(long index) {
        int version = updates.size();
        while (version > 0 && !updates.get(version - 1).touches().test(index)) {
            version--;
        }
        return version;
    }
}
