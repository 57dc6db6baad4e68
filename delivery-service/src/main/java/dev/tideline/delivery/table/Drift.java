package dev.tideline.delivery.table;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import dev.tideline.core.batch.Manifest.Column;
import dev.tideline.core.config.ColumnType;
import dev.tideline.core.config.TableDefinition.OnNewColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How a batch's columns differ from the stored ones.
 *
 * @param schema the table's after the batch: the stored columns in their order, then the added ones
 * @param widened stored columns whose type in {@code schema} is new
 * @param vanished stored columns that the batch lacks; rows keep their values in them
 * @param ignored new columns that the table does not take
 * @param conflicts changes that stored rows cannot follow, in words
 */
public record Drift(
        TableSchema schema,
        List<String> added,
        List<String> widened,
        List<String> vanished,
        List<String> ignored,
        List<String> conflicts) {

    static Drift none(TableSchema schema) {
        return new Drift(schema, List.of(), List.of(), List.of(), List.of(), List.of());
    }

    static Drift between(TableSchema stored, TableSchema incoming, OnNewColumn onNewColumn) {
        List<Column> columns = new ArrayList<>();
        List<String> widened = new ArrayList<>();
        List<String> vanished = new ArrayList<>();
        List<String> conflicts = new ArrayList<>();
        Map<String, ColumnType> unmatched = incoming.types();
        for (Column old : stored.columns()) {
            ColumnType brought = unmatched.remove(old.name());
            if (brought == null) {
                vanished.add(old.name());
                columns.add(old);
                continue;
            }
            Optional<ColumnType> common = Widening.common(old.type(), brought);
            columns.add(new Column(old.name(), common.orElse(brought)));
            if (common.isEmpty()) {
                conflicts.add("column " + old.name() + " is stored as " + old.type() + " and now comes as " + brought);
            } else if (!common.get().equals(old.type())) {
                widened.add(old.name());
            }
        }
        boolean sameKey = Set.copyOf(stored.key()).equals(Set.copyOf(incoming.key()));
        if (!sameKey && !stored.key().isEmpty()) {
            conflicts.add("the key is stored as " + stored.key() + " and now comes as " + incoming.key());
        }
        List<String> added = new ArrayList<>();
        List<String> ignored = new ArrayList<>();
        unmatched.forEach((name, type) -> {
            if (onNewColumn == OnNewColumn.IGNORE && !incoming.key().contains(name)) {
                ignored.add(name);
            } else {
                added.add(name);
                columns.add(new Column(name, type));
            }
        });
        TableSchema schema = new TableSchema(columns, sameKey ? stored.key() : incoming.key());
        return new Drift(schema, added, widened, vanished, ignored, conflicts);
    }

    List<Problem> warnings() {
        List<Problem> warnings = new ArrayList<>();
        if (!added.isEmpty()) {
            warnings.add(new Problem(ErrorCode.COLUMN_ADDED, "New columns: " + String.join(", ", added) + "."));
        }
        if (!vanished.isEmpty()) {
            warnings.add(new Problem(
                    ErrorCode.COLUMN_VANISHED, "The extract no longer has: " + String.join(", ", vanished) + "."));
        }
        return warnings;
    }
}
