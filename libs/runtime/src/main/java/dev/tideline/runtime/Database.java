package dev.tideline.runtime;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * SQL on the service's own schema. Outside {@link #atomically} each statement commits by itself.
 *
 * <p>A parameter may be an {@code Instant}, a {@code Duration} (write {@code ?::interval}) or a collection of strings.
 */
@Singleton
public class Database {
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final DataSource dataSource;
    private final TransactionSynchronizationRegistry transactions;

    Database(DataSource dataSource, TransactionSynchronizationRegistry transactions) {
        this.dataSource = dataSource;
        this.transactions = transactions;
    }

    /** Joins the thread's transaction, or makes one. Panache takes part in it. */
    public <T> T transaction(Callable<T> body) {
        return QuarkusTransaction.joiningExisting().call(body);
    }

    public void atomically(Runnable body) {
        QuarkusTransaction.joiningExisting().run(body);
    }

    /** Runs now if there is no transaction, and never if it rolls back. */
    public void afterCommit(Runnable action) {
        if (transactions.getTransactionStatus() == Status.STATUS_NO_TRANSACTION) {
            action.run();
            return;
        }
        transactions.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                if (status == Status.STATUS_COMMITTED) {
                    action.run();
                }
            }
        });
    }

    /** Shuts out every replica of this service that asks for the same name, until the transaction ends. */
    public void lock(String name) {
        update("SELECT pg_advisory_xact_lock(hashtextextended(current_schema() || ?, 0))", name);
    }

    /** Returns how many rows changed. */
    public int update(String sql, @Nullable Object... parameters) {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            statement.execute();
            return statement.getUpdateCount();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            List<T> rows = new ArrayList<>();
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    rows.add(reader.read(row));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        return query(sql, reader, parameters).stream().findFirst();
    }

    /** The first column of each row. */
    public List<String> strings(String sql, @Nullable Object... parameters) {
        return query(sql, row -> row.getString(1), parameters);
    }

    public static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            Object value = parameters[i];
            if (value instanceof Instant instant) {
                value = instant.atOffset(ZoneOffset.UTC);
            } else if (value instanceof Duration duration) {
                value = duration.toMillis() + " milliseconds";
            } else if (value instanceof Collection<?> texts) {
                value = texts.toArray(String[]::new);
            }
            statement.setObject(i + 1, value);
        }
    }

    private static Failure failure(SQLException cause) {
        return new Failure(ErrorCode.INTERNAL_ERROR, "Tideline's own database failed: " + cause.getMessage(), cause);
    }
}
