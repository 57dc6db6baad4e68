package dev.tideline.simulator.data;

import java.time.Duration;
import java.util.List;

/**
 * A data store before anything has changed in it.
 *
 * @param generatedRows rows that are computed when they are read, so any number of them costs no memory
 * @param duration how long an extract takes at speed 1
 */
public record StoreDefinition(String name, List<Column> columns, long generatedRows, Duration duration) {
    public StoreDefinition {
        columns = List.copyOf(columns);
    }

    /** An empty store whose extract takes the median ten seconds. */
    public static StoreDefinition of(String name, List<Column> columns) {
        return new StoreDefinition(name, columns, 0, Duration.ofSeconds(10));
    }

    public static StoreDefinition of(String name, Column... columns) {
        return of(name, List.of(columns));
    }

    public StoreDefinition withGeneratedRows(long rows) {
        return new StoreDefinition(name, columns, rows, duration);
    }

    public StoreDefinition withDuration(Duration newDuration) {
        return new StoreDefinition(name, columns, generatedRows, newDuration);
    }

    public StoreDefinition withName(String newName) {
        return new StoreDefinition(newName, columns, generatedRows, duration);
    }
}
