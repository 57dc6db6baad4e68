package dev.tideline.system;

import dev.tideline.simulator.data.Column;
import dev.tideline.simulator.data.Store;
import dev.tideline.stack.Database;
import dev.tideline.testing.KernelTable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;

/** A store's live rows in Fusion, Delta and PostgreSQL, each value in one spelling so that they can be compared. */
final class Cells {
    private Cells() {}

    static List<List<String>> of(Store store) {
        return store.rows().stream()
                .map(row -> cells(store, column -> row.get(column.name())))
                .toList();
    }

    static List<List<String>> inDelta(Path table, Store store) {
        return KernelTable.latest(table).rows().stream()
                .filter(row -> !(Boolean) row.get("_deleted"))
                .map(row -> cells(store, column -> row.get(column.name().toLowerCase(Locale.ROOT))))
                .toList();
    }

    static List<List<String>> inPostgres(Database database, String table, Store store) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
            try (ResultSet row = statement.executeQuery("SELECT * FROM " + table + " WHERE NOT _deleted")) {
                while (row.next()) {
                    List<String> cells = new ArrayList<>();
                    for (Column column : store.columns()) {
                        cells.add(spelling(column, row.getString(column.name())));
                    }
                    rows.add(cells);
                }
            }
        }
        return rows;
    }

    private static List<String> cells(Store store, Function<Column, Object> value) {
        return store.columns().stream()
                .map(column -> spelling(column, value.apply(column)))
                .toList();
    }

    private static String spelling(Column column, Object value) {
        String text = Objects.toString(value, "");
        if (text.isEmpty()) {
            return text;
        }
        return switch (column.type()) {
            case VARCHAR -> text;
            case NUMERIC -> new BigDecimal(text).stripTrailingZeros().toPlainString();
            case DATE -> text.substring(0, "2027-03-01".length());
            case TIMESTAMP ->
                LocalDateTime.parse(text.replace(' ', 'T').replaceFirst("(Z|\\+00)$", ""))
                        .toString();
        };
    }
}
