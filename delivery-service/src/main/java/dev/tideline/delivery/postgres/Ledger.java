package dev.tideline.delivery.postgres;

import dev.tideline.core.Json;
import dev.tideline.delivery.destination.Position;
import dev.tideline.delivery.table.Sql;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code _tideline}, which holds each table's cursor.
 *
 * <p>A trigger on each table notes there any write that is not Tideline's, and a digest of the catalog shows any other
 * change. So learning that a table is sound never reads its rows.
 */
final class Ledger {
    private static final String TRIGGER = "tideline_watch";

    private final String schema;
    private final TableName ledger;
    private final TableName awaited;
    private final TableName function;

    Ledger(String schema) {
        this.schema = schema;
        ledger = new TableName(schema, "_tideline");
        awaited = new TableName(schema, "_tideline_awaited");
        function = new TableName(schema, "_tideline_watch");
    }

    /** Keys that the source lists and that the next increment must bring. */
    TableName awaited() {
        return awaited;
    }

    void createIfAbsent(Session session) throws SQLException {
        if (session.exists(ledger.catalogRow() + " AND EXISTS (" + awaited.catalogRow() + ")")) {
            return;
        }
        takeTurn(session, ledger);
        // CREATE SCHEMA IF NOT EXISTS would ask for a right on the database even if the schema is there.
        if (!session.exists("SELECT FROM pg_namespace WHERE nspname = " + Sql.text(Names.fit(schema)))) {
            session.execute("CREATE SCHEMA " + Sql.name(Names.fit(schema)));
        }
        String note = "BEGIN UPDATE " + ledger + " SET changed = session_user || ' ran ' || TG_OP || ' on it'"
                + " WHERE name = TG_ARGV[0] AND TG_TABLE_NAME = TG_ARGV[1] AND changed IS NULL; RETURN NULL; END";
        session.execute("""
                CREATE TABLE IF NOT EXISTS %1$s (name text PRIMARY KEY, entry text NOT NULL, changed text);
                CREATE TABLE IF NOT EXISTS %2$s (name text NOT NULL, key jsonb NOT NULL);
                ALTER TABLE %2$s REPLICA IDENTITY FULL;
                CREATE OR REPLACE FUNCTION %3$s() RETURNS trigger LANGUAGE plpgsql
                    SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS %4$s;
                REVOKE ALL ON FUNCTION %3$s() FROM PUBLIC
                """.formatted(ledger, awaited, function, Sql.text(note)));
    }

    void watch(Session session, TableName table) throws SQLException {
        session.execute(
                """
                CREATE OR REPLACE TRIGGER %1$s BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON %2$s FOR EACH STATEMENT
                    WHEN (current_setting('tideline.writing', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION %3$s(%4$s, %5$s);
                ALTER TABLE %2$s ENABLE ALWAYS TRIGGER %1$s
                """.formatted(TRIGGER, table, function, Sql.text(table.name()), Sql.text(Names.fit(table.name()))));
    }

    /** Keeps other workers, and through the trigger all other writers, off the table until the transaction ends. */
    void lock(Session session, TableName table) throws SQLException {
        takeTurn(session, table);
        if (session.exists(ledger.catalogRow())) {
            session.execute("SELECT FROM " + ledger + " WHERE name = " + Sql.text(table.name()) + " FOR UPDATE");
        }
    }

    Inspection inspect(Session session, TableName table, boolean withChanges) throws SQLException {
        String entries = session.exists(ledger.catalogRow())
                ? ledger.toString()
                : "(SELECT '' AS name, '' AS entry, '' AS changed)";
        String query = "SELECT entry, changed, (" + shapeQuery(table) + ") FROM " + entries + " l WHERE name = "
                + Sql.text(table.name());
        List<Inspection> found = session.query(
                query, row -> judge(Json.read(row.getString(1), Entry.class), row.getString(2), row.getString(3)));
        if (!found.isEmpty()) {
            return found.get(0);
        }
        for (TableName place : withChanges ? List.of(table, table.changes()) : List.of(table)) {
            if (isOccupied(session, place)) {
                return new Inspection(new Position.Foreign(place + " holds data, but has no cursor."), null);
            }
        }
        return new Inspection(new Position.Absent(), null);
    }

    private static Inspection judge(Entry entry, @Nullable String changed, @Nullable String shape) {
        String reason = null;
        if (shape == null) {
            reason = "The table was dropped or renamed.";
        } else if (changed != null) {
            reason = "The table was changed: " + changed + ".";
        } else if (!shape.equals(entry.shape())) {
            reason = "The table was replaced, or its columns or its trigger " + TRIGGER + " were changed.";
        }
        return new Inspection(
                reason == null ? new Position.At(entry.cursor()) : new Position.Spoilt(entry.cursor(), reason), entry);
    }

    static boolean isOccupied(Session session, TableName table) throws SQLException {
        List<String> kind = session.texts("SELECT relkind FROM (" + table.catalogRow() + ") c");
        return !kind.isEmpty() && (!kind.get(0).equals("r") || session.exists("SELECT FROM " + table));
    }

    /** Whether another table's entry claims the place, as its own or as its changes table. */
    boolean isClaimed(Session session, TableName table, boolean withChanges) throws SQLException {
        String feeder = table.name().endsWith("_temp") ? table.name().replaceFirst("_temp$", "") : "";
        return session.exists("SELECT FROM " + ledger + " WHERE (" + withChanges + " AND name = "
                + Sql.text(table.changes().name()) + ") OR (name = " + Sql.text(feeder)
                + " AND entry::jsonb ->> 'changesOid' <> '0')");
    }

    String shape(Session session, TableName table) throws SQLException {
        return session.texts(shapeQuery(table)).get(0);
    }

    void store(Session session, TableName table, Entry entry) throws SQLException {
        upsert(session, table, Json.write(entry));
    }

    void probe(Session session, TableName table) throws SQLException {
        upsert(session, table, "{}");
    }

    private void upsert(Session session, TableName table, String entry) throws SQLException {
        session.execute("INSERT INTO " + ledger + " VALUES (" + Sql.text(table.name()) + ", " + Sql.text(entry)
                + ") ON CONFLICT (name) DO UPDATE SET entry = excluded.entry, changed = NULL");
    }

    /** The trigger's {@code xmin} tells that it was switched off, even if it is on again. */
    private static String shapeQuery(TableName table) {
        return """
                SELECT encode(sha256(convert_to(concat_ws('/', t.oid,
                    (SELECT string_agg(concat_ws(' ', attnum, attname, atttypid, atttypmod), ',' ORDER BY attnum)
                        FROM pg_attribute WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped),
                    (SELECT xmin::text FROM pg_trigger WHERE tgrelid = t.oid AND tgname = '%s')), 'UTF8')), 'hex')
                FROM (%s) t
                """.formatted(TRIGGER, table.catalogRow());
    }

    private static void takeTurn(Session session, TableName table) throws SQLException {
        session.execute("SELECT pg_advisory_xact_lock(" + Long.parseLong(Names.hash(table.toString()), 16) + ")");
    }
}
