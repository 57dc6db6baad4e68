package dev.tideline.planner.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tideline.core.Json;
import dev.tideline.core.config.TableDefinition;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Carries a file's edits into the catalog. */
final class Definitions {
    private Definitions() {}

    /** Whether both ask the source for the same rows and columns. */
    static boolean selectTheSame(TableDefinition one, TableDefinition other) {
        return one.source().equals(other.source())
                && one.object().equals(other.object())
                && one.columns().equals(other.columns())
                && Objects.equals(one.filter(), other.filter());
    }

    /** {@code current}, with the fields that differ between {@code lastApplied} and {@code wanted} taken from the latter. */
    static TableDefinition merge(TableDefinition current, TableDefinition lastApplied, TableDefinition wanted) {
        ObjectNode merged = Json.MAPPER.valueToTree(current);
        ObjectNode before = Json.MAPPER.valueToTree(lastApplied);
        ObjectNode after = Json.MAPPER.valueToTree(wanted);
        Set<String> fields = new HashSet<>();
        before.fieldNames().forEachRemaining(fields::add);
        after.fieldNames().forEachRemaining(fields::add);
        for (String field : fields) {
            if (!before.path(field).equals(after.path(field))) {
                merged.set(field, after.get(field));
            }
        }
        return Json.MAPPER.convertValue(merged, TableDefinition.class);
    }
}
