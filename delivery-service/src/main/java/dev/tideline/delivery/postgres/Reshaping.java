package dev.tideline.delivery.postgres;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.batch.Manifest;
import dev.tideline.delivery.decode.Decoder;
import dev.tideline.delivery.decode.Scratch;
import dev.tideline.delivery.table.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives a table the columns of a layout, in place, so that its grants, views and indexes stay.
 *
 * <p>After a TRUNCATE, or an ALTER that rewrites the table, a reader whose snapshot is older sees no rows at all,
 * unless they were loaded by COPY FREEZE. So those steps are taken only together with that one.
 */
final class Reshaping {
    private static final String INDEX_PREFIX = "_tideline_key_";
    private static final int MOST_INDEX_COLUMNS = 32;
    private static final Pattern NUMERIC = Pattern.compile("numeric\\((\\d+),(\\d+)\\)");

    /** Only a row that waits in a changes table while its column's type is replaced can fail to convert. */
    private static final String TRY_CAST = """
            CREATE OR REPLACE FUNCTION pg_temp.try_cast(value text, INOUT result anyelement) LANGUAGE plpgsql
            AS 'BEGIN result := value; EXCEPTION WHEN data_exception THEN result := NULL; END'
            """;

    private final Session session;
    private final Decoder decoder;
    private final Deque<Views> dropped = new ArrayDeque<>();

    Reshaping(Session session, Decoder decoder) {
        this.session = session;
        this.decoder = decoder;
    }

    /** Types by name; none if there is no such table. */
    Map<String, String> columns(TableName table) throws SQLException {
        Map<String, String> columns = new LinkedHashMap<>();
        String query = "SELECT attname, format_type(atttypid, atttypmod), relkind FROM (" + table.catalogRow()
                + ") c JOIN pg_attribute ON attrelid = c.oid WHERE attnum > 0 AND NOT attisdropped ORDER BY attnum";
        for (List<String> row :
                session.query(query, row -> List.of(row.getString(1), row.getString(2), row.getString(3)))) {
            if (!row.get(2).equals("r")) {
                throw new Failure(
                        ErrorCode.UNSUPPORTED_TABLE,
                        table + " is a view or the like, not a plain table. Drop or rename it.");
            }
            columns.put(row.get(0), row.get(1));
        }
        return columns;
    }

    /** Leaves the table without rows. Returns whether the caller must load it by COPY FREEZE. */
    boolean empty(TableName table, Layout layout) throws SQLException {
        Map<String, String> present = columns(table);
        if (present.isEmpty()) {
            create(table, layout);
            return true;
        }
        if (present.equals(layout.physical())) {
            // Unlike TRUNCATE, this lets readers go on.
            session.execute("DELETE FROM " + table);
            return false;
        }
        session.execute("TRUNCATE " + table);
        for (String column : present.keySet()) {
            if (!layout.physical().containsKey(column)) {
                boolean inUse = Views.on(session, table, List.of(column)).any();
                session.execute("ALTER TABLE " + table
                        + (inUse ? " ALTER %s DROP NOT NULL" : " DROP COLUMN %s").formatted(Sql.name(column)));
            }
        }
        retype(table, retyped(present, layout), "NULL");
        addColumns(table, present, layout);
        session.execute("TRUNCATE " + table);
        return true;
    }

    /** @param lenient whether a value that does not convert becomes NULL; otherwise every type must be a wider one */
    void keepingRows(TableName table, Layout layout, boolean lenient) throws SQLException, IOException {
        Map<String, String> present = columns(table);
        if (present.isEmpty()) {
            create(table, layout);
            return;
        }
        Map<String, String> retyped = retyped(present, layout);
        if (retyped.entrySet().stream()
                .allMatch(column -> needsNoRewrite(present.get(column.getKey()), column.getValue()))) {
            retype(table, retyped, "");
        } else {
            rewrite(table, present, retyped, lenient);
        }
        addColumns(table, present, layout);
    }

    void dropIndex(TableName table) throws SQLException {
        for (String index :
                session.texts("SELECT indexrelid::regclass::text FROM pg_index JOIN pg_class i ON i.oid = indexrelid"
                        + " WHERE indrelid = " + table.oid() + " AND starts_with(i.relname, '" + INDEX_PREFIX + "')")) {
            session.execute("DROP INDEX " + index);
        }
    }

    /** Its name is random, since a renamed copy of the table keeps its own. */
    void createIndex(TableName table, List<String> key) throws SQLException {
        if (!key.isEmpty()) {
            String columns = Sql.list(key.stream().limit(MOST_INDEX_COLUMNS).toList(), Names::column);
            session.execute("CREATE " + (key.size() > MOST_INDEX_COLUMNS ? "" : "UNIQUE ") + "INDEX " + INDEX_PREFIX
                    + Names.hash(UUID.randomUUID().toString()) + " ON " + table + " (" + columns
                    + ") NULLS NOT DISTINCT");
        }
    }

    /** Puts back the views that a change of type took away. The rows must be in place, for materialized ones. */
    void restoreViews() throws SQLException {
        while (!dropped.isEmpty()) {
            dropped.pop().restore(session);
        }
    }

    private void create(TableName table, Layout layout) throws SQLException {
        session.execute("CREATE TABLE " + table + " (" + layout.definition() + ")");
        recordLongNames(table, Map.of(), layout);
    }

    private void rewrite(TableName table, Map<String, String> present, Map<String, String> retyped, boolean lenient)
            throws SQLException, IOException {
        session.execute("LOCK TABLE " + table + (lenient ? "; " + TRY_CAST : ""));
        String values = Sql.list(present.entrySet(), column -> {
            String name = Sql.name(column.getKey());
            String type = retyped.get(column.getKey());
            if (type == null) {
                return name;
            }
            return lenient ? "pg_temp.try_cast(" + name + "::text, NULL::" + type + ")" : name + "::" + type;
        });
        try (Scratch scratch = decoder.scratch()) {
            Path rows = scratch.path().resolve("rows");
            session.copyOut("SELECT " + values + " FROM " + table, rows);
            session.execute("TRUNCATE " + table);
            retype(table, retyped, "NULL");
            session.execute("TRUNCATE " + table);
            session.copyIn(table.toString(), true, out -> Files.copy(rows, out));
        }
    }

    private void retype(TableName table, Map<String, String> types, String using) throws SQLException {
        if (types.isEmpty()) {
            return;
        }
        Views views = Views.on(session, table, types.keySet());
        views.drop(session);
        dropped.push(views);
        session.execute("ALTER TABLE " + table + " "
                + Sql.list(
                        types.entrySet(),
                        column -> "ALTER " + Sql.name(column.getKey()) + " TYPE " + column.getValue()
                                + (using.isEmpty() ? "" : " USING " + using)));
    }

    private void addColumns(TableName table, Map<String, String> present, Layout layout) throws SQLException {
        Map<String, String> added = layout.physical();
        added.keySet().removeAll(present.keySet());
        if (!added.isEmpty()) {
            session.execute("ALTER TABLE " + table + " "
                    + Sql.list(
                            added.entrySet(), column -> "ADD " + Sql.name(column.getKey()) + " " + column.getValue()));
            recordLongNames(table, present, layout);
        }
    }

    private void recordLongNames(TableName table, Map<String, String> present, Layout layout) throws SQLException {
        for (Manifest.Column column : layout.inline()) {
            String fitted = Names.fit(column.name());
            if (!fitted.equals(column.name()) && !present.containsKey(fitted)) {
                session.execute(
                        "COMMENT ON COLUMN " + table + "." + Sql.name(fitted) + " IS " + Sql.text(column.name()));
            }
        }
    }

    private static Map<String, String> retyped(Map<String, String> present, Layout layout) {
        Map<String, String> retyped = layout.physical();
        retyped.entrySet()
                .removeIf(column -> column.getValue().equals(present.getOrDefault(column.getKey(), column.getValue())));
        return retyped;
    }

    private static boolean needsNoRewrite(@Nullable String from, String to) {
        Matcher old = NUMERIC.matcher(String.valueOf(from));
        Matcher next = NUMERIC.matcher(to);
        return old.matches()
                && (to.equals("numeric")
                        || (next.matches()
                                && next.group(2).equals(old.group(2))
                                && Integer.parseInt(next.group(1)) >= Integer.parseInt(old.group(1))));
    }
}
