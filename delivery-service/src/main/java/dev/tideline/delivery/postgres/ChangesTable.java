package dev.tideline.delivery.postgres;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.table.Columns;
import dev.tideline.delivery.table.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code <name>_temp}: the latest form of each new, changed or deleted row, until its reader removes it. For a table
 * that does not ask for one, this only runs the statements that it is given.
 */
final class ChangesTable {
    private final Session session;
    private final Reshaping reshaping;
    private final TableName table;
    private final TableName changes;
    private final Batch batch;
    private final @Nullable Entry old;
    private final boolean wanted;

    ChangesTable(Session session, Reshaping reshaping, TableName table, Batch batch, @Nullable Entry old) {
        this.session = session;
        this.reshaping = reshaping;
        this.table = table;
        this.changes = table.changes();
        this.batch = batch;
        this.old = old;
        this.wanted = batch.table().changesTable();
    }

    /** Its identity if it is kept and exists; otherwise 0. */
    long oid() throws SQLException {
        return wanted
                ? session.number("SELECT coalesce(max(oid::bigint), 0) FROM (" + changes.catalogRow() + ") c")
                : 0;
    }

    /** Before the table is replaced: the rows that do not come back must reach the reader as deleted. */
    void noteAllDeleted() throws SQLException, IOException {
        if (!wanted || old == null || old.state().schema().key().isEmpty()) {
            return;
        }
        Layout layout = old.layout();
        if (reshaping.columns(table).entrySet().containsAll(layout.physical().entrySet())) {
            checkOwnership();
            reshaping.keepingRows(changes, layout, true);
            note("SELECT * FROM " + table + " t WHERE NOT t._deleted", layout, asDeleted(layout));
        }
    }

    /** Gives it the table's columns. If it has missed changes, or all rows are new, it gets every row. */
    void prepare(Layout layout, boolean allRowsAreNew) throws SQLException, IOException {
        if (!wanted) {
            return;
        }
        boolean unbroken = old != null && old.changesOid() != 0 && old.changesOid() == oid();
        if (!unbroken) {
            checkOwnership();
        }
        reshaping.keepingRows(changes, layout, true);
        if (allRowsAreNew || !unbroken) {
            note("SELECT * FROM " + table + " t WHERE NOT t._deleted", layout, Map.of());
            note("SELECT * FROM " + table + " t WHERE t._deleted", layout, asDeleted(layout));
        }
    }

    /** Runs an insert or update of {@code t}, notes the rows that it touched, and returns how many. */
    long run(String statement, Layout layout) throws SQLException {
        return wanted ? note(statement + " RETURNING t.*", layout, Map.of()) : session.execute(statement);
    }

    long runDelete(String statement, Layout layout) throws SQLException {
        return wanted ? note(statement + " RETURNING t.*", layout, asDeleted(layout)) : session.execute(statement);
    }

    private Map<String, String> asDeleted(Layout layout) {
        return layout.deleted(batch.table().valueColumns(), batch.manifest());
    }

    private long note(String rows, Layout layout, Map<String, String> overrides) throws SQLException {
        String values =
                Sql.list(layout.physical().keySet(), column -> overrides.getOrDefault(column, "t." + Sql.name(column)));
        return session.execute("WITH touched AS (" + rows + "), outdated AS (DELETE FROM " + changes
                + " c USING touched t WHERE " + layout.sameKey("c", "t", key -> true) + ") INSERT INTO " + changes
                + " ("
                + layout.columnList() + ") SELECT " + values + " FROM touched t");
    }

    /** One that Tideline filled earlier has its columns. */
    private void checkOwnership() throws SQLException {
        boolean ours = reshaping.columns(changes).keySet().containsAll(Columns.SYSTEM);
        if (!ours && batch.intent() != Batch.Intent.REBUILD && Ledger.isOccupied(session, changes)) {
            throw new Failure(
                    ErrorCode.FOREIGN_DATA,
                    changes + " holds data of someone else. Rename or empty it, or turn changes_table off.");
        }
    }
}
