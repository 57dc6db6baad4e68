package dev.tideline.simulator.data;

import java.util.ArrayList;
import java.util.List;

/** The columns of a standard store: its key, a body for setup or for transactions, and Fusion's audit columns. */
final class CatalogColumns {
    private static final List<Column> SETUP = List.of(
            Column.text("Name"),
            Column.text("Description"),
            Column.text("TypeCode"),
            Column.text("EnabledFlag"),
            Column.date("StartDateActive"),
            Column.integer("SetId"));
    private static final List<Column> TRANSACTION = List.of(
            Column.integer("OrgId"),
            Column.text("Description"),
            Column.text("StatusCode"),
            Column.text("CurrencyCode"),
            Column.decimal("Amount", 18, 2),
            Column.number("Quantity"),
            Column.number("ExchangeRate"),
            Column.date("AccountingDate"));

    private CatalogColumns() {}

    /** Each note is a key column, or one of the oddities that catalog.txt lists. */
    static List<Column> of(String store, List<String> notes, boolean setup) {
        var columns = new ArrayList<Column>();
        if (!notes.contains("-key")) {
            key(store, notes)
                    .forEach(name -> columns.add(
                            (name.matches(".*(Id|Number|Num)") ? Column.integer(name) : Column.text(name)).asKey()));
        }
        columns.addAll(setup ? SETUP : TRANSACTION);
        columns.addAll(List.of(
                Column.text("Attribute1"),
                Column.text("CreatedBy"),
                Column.creation("CreationDate"),
                Column.text("LastUpdatedBy")));
        if (!notes.contains("-update")) {
            columns.add(Column.lastUpdate("LastUpdateDate"));
        }
        if (notes.contains("+update")) {
            columns.add(Column.lastUpdate("LocationLastUpdateDate"));
        }
        return columns;
    }

    private static List<String> key(String store, List<String> notes) {
        List<String> named = notes.stream()
                .filter(note -> Character.isUpperCase(note.charAt(0)))
                .toList();
        if (!named.isEmpty()) {
            return named;
        }
        String id = store.replaceAll("(TL|Translation)?(Extract)?PVO$", "") + "Id";
        return store.matches(".*(TL|Translation)(Extract)?PVO") ? List.of(id, "Language") : List.of(id);
    }
}
