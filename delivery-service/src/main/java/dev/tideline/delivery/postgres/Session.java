package dev.tideline.delivery.postgres;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** One transaction's statements. */
final class Session {
    private static final int COPY_BUFFER = 1 << 16;

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface RowWriter {
        void write(OutputStream rows) throws SQLException, IOException;
    }

    private final Connection connection;

    Session(Connection connection) {
        this.connection = connection;
    }

    /** Returns how many rows the statement touched. */
    long execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
            return statement.getLargeUpdateCount();
        }
    }

    <T> List<T> query(String sql, RowReader<T> reader) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            List<T> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(sql)) {
                while (result.next()) {
                    rows.add(reader.read(result));
                }
            }
            return rows;
        }
    }

    List<String> texts(String sql) throws SQLException {
        return query(sql, row -> row.getString(1));
    }

    long number(String sql) throws SQLException {
        return query(sql, row -> row.getLong(1)).get(0);
    }

    boolean exists(String sql) throws SQLException {
        return number("SELECT EXISTS (" + sql + ")::int") == 1;
    }

    /**
     * Loads rows in the binary format, and returns how many.
     *
     * @param freeze for a table made or truncated in this transaction: even a snapshot taken earlier will see the rows
     */
    long copyIn(String tableAndColumns, boolean freeze, RowWriter writer) throws SQLException, IOException {
        String copy = "COPY " + tableAndColumns + " FROM STDIN (FORMAT binary, FREEZE " + freeze + ")";
        // Not closed on a failure, which would end the COPY as if it were whole. The connection is discarded instead.
        PGCopyOutputStream out = new PGCopyOutputStream(connection.unwrap(PGConnection.class), copy, COPY_BUFFER);
        writer.write(out);
        return out.endCopy();
    }

    void copyOut(String query, Path file) throws SQLException, IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), COPY_BUFFER)) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY (" + query + ") TO STDOUT (FORMAT binary)", out);
        }
    }
}
