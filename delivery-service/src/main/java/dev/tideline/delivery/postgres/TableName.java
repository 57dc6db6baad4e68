package dev.tideline.delivery.postgres;

import dev.tideline.delivery.table.Sql;

/** A table by the names that the user gave. It prints as SQL. */
record TableName(String schema, String name) {
    TableName changes() {
        return new TableName(schema, name + "_temp");
    }

    /** A query for its row in {@code pg_class}, as this transaction's snapshot has it. */
    String catalogRow() {
        return "SELECT c.oid, c.relkind FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE n.nspname = "
                + Sql.text(Names.fit(schema)) + " AND c.relname = " + Sql.text(Names.fit(name));
    }

    String oid() {
        return Sql.text(this) + "::regclass";
    }

    @Override
    public String toString() {
        return Sql.name(Names.fit(schema)) + "." + Sql.name(Names.fit(name));
    }
}
