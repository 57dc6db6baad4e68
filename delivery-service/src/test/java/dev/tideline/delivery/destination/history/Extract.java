package dev.tideline.delivery.destination.history;

import dev.tideline.core.batch.Manifest;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.destination.Batch;
import java.util.List;
import java.util.Map;

/**
 * A batch together with what it says, so that the model need not decode it.
 *
 * @param types of its columns
 * @param rows each value as the source spells it, or empty for NULL
 */
record Extract(Batch batch, Map<String, ColumnType> types, List<Map<String, String>> rows) {
    Manifest manifest() {
        return batch.manifest();
    }

    boolean is(Kind kind) {
        return manifest().kind() == kind;
    }

    @Override
    public String toString() {
        return "batch %d: %s%s from %s, %s, %d rows of %s"
                .formatted(
                        manifest().batch().number(),
                        manifest().late() ? "late " : "",
                        manifest().kind(),
                        manifest().startedAt(),
                        batch.intent(),
                        rows.size(),
                        types);
    }
}
