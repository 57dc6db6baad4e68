package dev.tideline.delivery.decode;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Makes room in DuckDB for wide tables. For each column that a query handles, DuckDB books buffers that it cannot
 * spill and mostly never touches, so a wide table raises the memory limit while it is in use, and wide tables take
 * turns.
 */
final class Headroom {
    static final long BASE_LIMIT_KB = 768_000;

    private static final long KB_PER_COLUMN = 768;
    private static final int NARROW = 100;
    private static final int COLUMNS_AT_ONCE = 4_000;

    /** After this a table goes ahead out of turn, so that a destination that hangs holds up no other. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    interface Claim extends AutoCloseable {
        @Override
        void close();
    }

    private final DuckDb duckDb;
    private final Semaphore turns = new Semaphore(COLUMNS_AT_ONCE, true);
    private long claimed;

    Headroom(DuckDb duckDb) {
        this.duckDb = duckDb;
    }

    Claim claim(int columns) {
        if (columns <= NARROW) {
            return () -> {};
        }
        int taken = awaitTurn(Math.min(columns, COLUMNS_AT_ONCE));
        adjust(columns);
        return () -> {
            adjust(-columns);
            turns.release(taken);
        };
    }

    private int awaitTurn(int wanted) {
        try {
            return turns.tryAcquire(wanted, LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS) ? wanted : 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return 0;
        }
    }

    private synchronized void adjust(int columns) {
        claimed += columns;
        try (Connection connection = duckDb.connect()) {
            DuckDb.execute(connection, "SET memory_limit = '" + (BASE_LIMIT_KB + claimed * KB_PER_COLUMN) + "KB'");
        } catch (SQLException e) {
            // DuckDB refuses a limit below what other queries have pinned. The next adjustment sets it right.
            System.getLogger(Headroom.class.getName()).log(System.Logger.Level.DEBUG, "The memory limit stays.", e);
        }
    }
}
