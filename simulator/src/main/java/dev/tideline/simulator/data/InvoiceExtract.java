package dev.tideline.simulator.data;

import java.util.ArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The benchmarks' table: 40 columns, about 450 bytes a row as CSV. Its change sets are {@link Store#updateNewest} and
 * {@link Store#updateEvenly}.
 */
public final class InvoiceExtract {
    private InvoiceExtract() {}

    public static StoreDefinition of(long rows) {
        var columns = new ArrayList<Column>();
        columns.add(Column.integer("InvoiceId").asKey());
        Stream.of("Vendor", "VendorSite", "Org", "LegalEntity", "Ledger", "Terms", "Batch", "Party")
                .forEach(name -> columns.add(Column.integer(name + "Id")));
        Stream.of("Invoice", "Paid", "Tax", "Discount", "Base", "Freight")
                .forEach(name -> columns.add(Column.decimal(name + "Amount", 18, 2)));
        Stream.of("Invoice", "Gl", "Terms").forEach(name -> columns.add(Column.timestamp(name + "Date")));
        columns.add(Column.creation("CreationDate"));
        columns.add(Column.lastUpdate("LastUpdateDate"));
        Stream.of(
                        "InvoiceCurrency",
                        "PaymentCurrency",
                        "Type",
                        "Source",
                        "PayGroup",
                        "PaymentMethod",
                        "Approval",
                        "Status")
                .forEach(name -> columns.add(Column.text(name + "Code")));
        columns.add(Column.text("Description"));
        columns.add(Column.text("Comments"));
        IntStream.rangeClosed(1, 10).forEach(i -> columns.add(Column.text("Attribute" + i)));
        return StoreDefinition.of(Catalog.INVOICES, columns).withGeneratedRows(rows);
    }
}
