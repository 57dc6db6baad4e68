package dev.tideline.delivery.delta;

import dev.tideline.delivery.table.Sql;
import java.util.Collection;

/** SQL on {@code _rescued}, whose entries must follow their columns when a merge writes only some of a row. */
final class Rescued {
    private Rescued() {}

    /** The entries of these columns, as a sorted list. */
    static String only(String json, Collection<String> columns) {
        return entries(json, "", columns);
    }

    /** The entries of all other columns, as a sorted list. */
    static String without(String json, Collection<String> columns) {
        return entries(json, "NOT ", columns);
    }

    static String json(String... entries) {
        return "nullif(to_json(map_from_entries(list_concat(" + String.join(", ", entries) + ")))::VARCHAR, '{}')";
    }

    private static String entries(String json, String negation, Collection<String> columns) {
        return "list_sort(list_filter(map_entries(coalesce(" + json
                + ", '{}')::JSON::MAP(VARCHAR, VARCHAR)), lambda \"an entry\": " + negation + "list_contains(["
                + Sql.list(columns, Sql::text) + "]::VARCHAR[], \"an entry\".key)))";
    }
}
