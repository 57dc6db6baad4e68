package dev.tideline.stack;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A database in the embedded PostgreSQL, and its login. */
public record Database(String jdbcUrl, String username, String password) {
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl, username, password);
    }

    @Override
    public String toString() {
        return jdbcUrl;
    }
}
