package dev.tideline.simulator.data;

import java.util.List;
import java.util.Optional;

/** A column and the place of its value in a row, which stays put when other columns come and go. */
public record Field(Column column, int slot) {
    public String name() {
        return column.name();
    }

    public String of(Row row) {
        return row.get(slot);
    }

    public static Optional<Field> find(List<Field> fields, String name) {
        return fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
