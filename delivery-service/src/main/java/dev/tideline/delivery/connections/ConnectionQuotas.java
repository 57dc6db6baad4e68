package dev.tideline.delivery.connections;

import dev.tideline.core.config.DestinationConfig;
import dev.tideline.storage.pool.Quota;
import jakarta.inject.Singleton;
import java.util.UUID;
import javax.sql.DataSource;

/** Shares each destination's {@code connections} between all replicas. */
@Singleton
public class ConnectionQuotas {
    private final DataSource database;

    public ConnectionQuotas(DataSource database) {
        this.database = database;
    }

    /** The quota for one pool. Ask again for another pool: each holds a share of its own. */
    public Quota of(DestinationConfig destination) {
        return new SharedQuota(
                database,
                destination.name(),
                destination.connections(),
                UUID.randomUUID().toString());
    }
}
