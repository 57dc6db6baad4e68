package dev.tideline.simulator.data;

/** A row's values as text. As in Oracle, the empty text is null. */
@FunctionalInterface
public interface Row {
    String get(int slot);
}
