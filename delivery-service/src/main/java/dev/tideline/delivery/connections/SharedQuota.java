package dev.tideline.delivery.connections;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.storage.pool.Quota;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/**
 * One pool's lease on a destination's connections, as a row of {@code connection_share}. The row outlives the pool's
 * own term, so a pool that is cut off or killed has no connection left when others take its share.
 */
record SharedQuota(DataSource database, String destination, int limit, String pool) implements Quota {
    private static final Duration LEASE = TERM.plusSeconds(3);

    private static final String CLAIM = """
            INSERT INTO connection_share AS share (destination, pool, held, wanted, starving_since, expires_at)
            VALUES (?, ?, ?, ?, clock_timestamp(), clock_timestamp() + make_interval(secs => ?))
            ON CONFLICT (destination, pool) DO UPDATE
            SET held = excluded.held, wanted = excluded.wanted, expires_at = excluded.expires_at,
                starving_since = CASE WHEN share.held = 0 THEN share.starving_since ELSE excluded.starving_since END""";

    private static final String DROP_ENDED = """
            DELETE FROM connection_share
            WHERE destination = ? AND (expires_at < clock_timestamp() OR held + wanted = 0)""";

    /** Pools that hold nothing come first, so that they take turns when there are more pools than connections. */
    private static final String IN_TURN = """
            SELECT pool, held, wanted FROM connection_share WHERE destination = ?
            ORDER BY CASE WHEN held = 0 THEN starving_since END NULLS LAST, pool""";

    @Override
    public int renew(int held, int wanted) {
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            try {
                int grant = negotiate(connection, held, wanted);
                connection.commit();
                return grant;
            } catch (SQLException e) {
                connection.rollback();
                throw e;
            }
        } catch (SQLException e) {
            throw new Failure(ErrorCode.INTERNAL_ERROR, "Tideline's own database failed: " + e.getMessage(), e);
        }
    }

    private int negotiate(Connection connection, int held, int wanted) throws SQLException {
        run(
                connection,
                "SELECT pg_advisory_xact_lock(hashtextextended(current_schema() || ?, 0))",
                "connections/" + destination);
        run(connection, CLAIM, destination, pool, held, wanted, LEASE.toSeconds());
        run(connection, DROP_ENDED, destination);
        int grant = Shares.grant(pool, claims(connection), limit);
        if (grant > held) {
            run(
                    connection,
                    "UPDATE connection_share SET held = ? WHERE destination = ? AND pool = ?",
                    grant,
                    destination,
                    pool);
        }
        return grant;
    }

    private List<Shares.Claim> claims(Connection connection) throws SQLException {
        List<Shares.Claim> claims = new ArrayList<>();
        try (PreparedStatement query = connection.prepareStatement(IN_TURN)) {
            query.setString(1, destination);
            try (ResultSet row = query.executeQuery()) {
                while (row.next()) {
                    claims.add(new Shares.Claim(row.getString("pool"), row.getInt("held"), row.getInt("wanted")));
                }
            }
        }
        return claims;
    }

    private static void run(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            statement.execute();
        }
    }
}
