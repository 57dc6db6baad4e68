package dev.tideline.delivery.postgres;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.delivery.table.Sql;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The views that rest on some columns. PostgreSQL changes no type under a view, so they are dropped and made again. */
final class Views {
    /** Each view once, after all that it rests on. */
    private static final String DEPENDENTS = """
            WITH RECURSIVE dependent (oid, depth) AS (
                SELECT r.ev_class, 1 FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid
                    JOIN pg_attribute a ON a.attrelid = d.refobjid AND a.attnum = d.refobjsubid
                WHERE d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass
                    AND d.refobjid = %s AND a.attname IN (%s)
                UNION
                SELECT r.ev_class, depth + 1 FROM dependent v JOIN pg_depend d ON d.refobjid = v.oid
                    JOIN pg_rewrite r ON r.oid = d.objid AND r.ev_class <> v.oid
                WHERE d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass AND depth < 100)
            SELECT c.oid, c.oid::regclass::text, CASE c.relkind WHEN 'm' THEN 'MATERIALIZED VIEW' ELSE 'VIEW' END,
                c.relowner::regrole::text, pg_has_role(c.relowner, 'USAGE')
            FROM dependent v JOIN pg_class c ON c.oid = v.oid WHERE c.relkind IN ('v', 'm')
            GROUP BY c.oid, c.relkind, c.relowner ORDER BY max(depth)
            """;

    private static final String GRANTEE = "CASE g.grantee WHEN 0 THEN 'PUBLIC' ELSE g.grantee::regrole::text END";

    /** A materialized view is filled last, by a refresh, which runs its query as its owner. */
    private static final String STATEMENTS = """
            WITH v AS (SELECT *, oid::regclass AS name, '{kind}' AS kind FROM pg_class WHERE oid = {oid})
            SELECT statement FROM (
                SELECT 1, concat('CREATE ', kind, ' ', name, ' WITH (' || array_to_string(reloptions, ', ') || ')', ' AS ',
                    rtrim(pg_get_viewdef(oid), ';'), CASE relkind WHEN 'm' THEN ' WITH NO DATA' END) FROM v
                UNION ALL SELECT 2, format('ALTER %s %s OWNER TO %s', kind, name, relowner::regrole) FROM v
                UNION ALL SELECT 3, concat('GRANT ', g.privilege_type, ' (' || quote_ident(a.column_name) || ')', ' ON ', name,
                        ' TO ', {grantee}, CASE WHEN g.is_grantable THEN ' WITH GRANT OPTION' END)
                    FROM v, LATERAL (SELECT NULL::name, relacl
                        UNION ALL SELECT attname, attacl FROM pg_attribute WHERE attrelid = v.oid) a (column_name, acl),
                        aclexplode(a.acl) g
                UNION ALL SELECT 3, CASE d.objsubid WHEN 0 THEN format('COMMENT ON %s %s IS %L', kind, name, description)
                        ELSE format('COMMENT ON COLUMN %s.%I IS %L', name, attname, description) END
                    FROM v JOIN pg_description d ON d.objoid = v.oid AND d.classoid = 'pg_class'::regclass
                    LEFT JOIN pg_attribute ON attrelid = v.oid AND attnum = d.objsubid
                UNION ALL SELECT 3, pg_get_indexdef(indexrelid) FROM v JOIN pg_index ON indrelid = v.oid
                UNION ALL SELECT 3, pg_get_triggerdef(t.oid) FROM v JOIN pg_trigger t ON tgrelid = v.oid
                UNION ALL SELECT 3, pg_get_ruledef(r.oid) FROM v JOIN pg_rewrite r ON ev_class = v.oid AND rulename <> '_RETURN'
                UNION ALL SELECT 4, format('REFRESH MATERIALIZED VIEW %s', name) FROM v WHERE relkind = 'm' AND relispopulated
            ) s (step, statement) ORDER BY step
            """.replace("{grantee}", GRANTEE);

    private record View(long oid, String name, String kind, String owner, boolean ours) {}

    private final TableName table;
    private final List<View> views;
    private final Map<View, List<String>> statements = new HashMap<>();

    private Views(TableName table, List<View> views) {
        this.table = table;
        this.views = views;
    }

    static Views on(Session session, TableName table, Collection<String> columns) throws SQLException {
        return new Views(
                table,
                session.query(
                        DEPENDENTS.formatted(table.oid(), Sql.list(columns, Sql::text)),
                        row -> new View(
                                row.getLong(1),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getBoolean(5))));
    }

    boolean any() {
        return !views.isEmpty();
    }

    void drop(Session session) throws SQLException {
        for (View view : views) {
            if (!view.ours()) {
                throw new Failure(
                        ErrorCode.INCOMPATIBLE_SCHEMA,
                        "A column of " + table + " must change its type, for which the view " + view.name()
                                + " must be made again. Grant its owner's role, " + view.owner()
                                + ", to Tideline's user, or drop the view until the next run is over.");
            }
            statements.put(
                    view,
                    session.texts(
                            STATEMENTS.replace("{kind}", view.kind()).replace("{oid}", String.valueOf(view.oid()))));
        }
        for (int i = views.size() - 1; i >= 0; i--) {
            session.execute("DROP " + views.get(i).kind() + " " + views.get(i).name());
        }
    }

    void restore(Session session) throws SQLException {
        for (View view : views) {
            List<String> steps = statements.getOrDefault(view, List.of());
            create(session, view, steps.get(0));
            revokeDefaultGrants(session, view);
            for (String step : steps.subList(1, steps.size())) {
                session.execute(step);
            }
        }
    }

    private void create(Session session, View view, String statement) throws SQLException {
        try {
            session.execute(statement);
        } catch (SQLException e) {
            if (!String.valueOf(e.getSQLState()).matches("(42|22).*") || "42501".equals(e.getSQLState())) {
                throw e;
            }
            throw new Failure(
                    ErrorCode.INCOMPATIBLE_SCHEMA,
                    "The view " + view.name() + " does not work with the new column types of " + table + " ("
                            + e.getMessage() + "). Change or drop the view.",
                    e);
        }
    }

    /** ALTER DEFAULT PRIVILEGES must not open the new view to roles that could not read the old one. */
    private static void revokeDefaultGrants(Session session, View view) throws SQLException {
        for (String grantee : session.texts("SELECT DISTINCT " + GRANTEE + " FROM pg_class c, aclexplode(c.relacl) g"
                + " WHERE c.oid = " + Sql.text(view.name()) + "::regclass AND g.grantee <> c.relowner")) {
            session.execute("REVOKE ALL ON " + view.name() + " FROM " + grantee);
        }
    }
}
