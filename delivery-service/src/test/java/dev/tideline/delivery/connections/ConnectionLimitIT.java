package dev.tideline.delivery.connections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.config.AzureLogin;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.stack.PostgresServer;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.ObjectStores;
import dev.tideline.storage.pool.Quota;
import dev.tideline.testing.Azurite;
import dev.tideline.testing.TcpProxy;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;

/** Replicas share one PostgreSQL, and a proxy before Azurite counts their connections. */
@Timeout(120)
class ConnectionLimitIT {
    @TempDir
    static Path home;

    private static PostgresServer postgres;
    private static PGSimpleDataSource database;

    private final Azurite azurite = Azurite.shared();
    private final TcpProxy proxy = new TcpProxy(azurite.port());
    private final String container = azurite.newContainer();
    private final String url = Azurite.url(container, proxy.port()).toString();
    private final String sas = azurite.sas(container);

    @BeforeAll
    static void startDatabase() throws Exception {
        postgres = PostgresServer.start(home);
        database = dataSource(
                postgres.database().jdbcUrl(),
                postgres.database().username(),
                postgres.database().password());
        try (InputStream migration = Shares.class.getResourceAsStream("/db/migration/V2__connection_shares.sql")) {
            execute(new String(migration.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    @AfterAll
    static void stopDatabase() {
        postgres.close();
    }

    @AfterEach
    void closeProxy() {
        proxy.close();
    }

    @Test
    void busyReplicasStayUnderTheLimitAndNoneStarves() {
        int limit = 2;
        CountDownLatch allServed = new CountDownLatch(3);
        List<ObjectStore> replicas = Stream.generate(() -> replica(database, url, sas, limit))
                .limit(3)
                .toList();
        List<CompletableFuture<Void>> writers = new ArrayList<>();
        for (ObjectStore replica : replicas) {
            AtomicBoolean served = new AtomicBoolean();
            for (int i = 0; i < 4; i++) {
                writers.add(inBackground(() -> {
                    while (allServed.getCount() > 0) {
                        replica.write("file", new byte[1000]);
                        if (!served.getAndSet(true)) {
                            allServed.countDown();
                        }
                    }
                }));
            }
        }
        writers.forEach(CompletableFuture::join);
        replicas.forEach(ObjectStore::close);

        assertThat(proxy.peakConnections()).isEqualTo(limit);
        assertThat(proxy.totalConnections()).isLessThan(proxy.requests());
        assertThat(quota(database, url, limit).renew(0, limit))
                .as("all given back")
                .isEqualTo(limit);
    }

    @Test
    void aKilledReplicasShareIsFreeOnceItsLeaseHasEnded() throws Exception {
        Process doomed = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        postgres.database().jdbcUrl(),
                        postgres.database().username(),
                        postgres.database().password(),
                        url,
                        sas)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(doomed.inputReader().lines()).contains("connected");
        } finally {
            doomed.destroyForcibly().waitFor();
        }
        Quota waiting = quota(database, url, 1);
        assertThat(waiting.renew(0, 1)).isZero();
        waiting.renew(0, 0);

        execute("UPDATE connection_share SET expires_at = expires_at - interval '15 seconds'");
        try (ObjectStore successor = replica(database, url, sas, 1)) {
            assertThat(successor.read("from-the-doomed")).isPresent();
        }
        assertThat(proxy.peakConnections()).isEqualTo(1);
    }

    /** The replica that is killed. */
    public static void main(String[] args) throws IOException {
        replica(dataSource(args[0], args[1], args[2]), args[3], args[4], 1).write("from-the-doomed", new byte[1]);
        System.out.println("connected");
        System.out.close();
        System.in.readAllBytes();
    }

    private static ObjectStore replica(DataSource source, String url, String sas, int limit) {
        var location = new StorageLocation.Azure(URI.create(url), new AzureLogin.Sas(new Secret.Inline(sas)));
        return ObjectStores.open(location, quota(source, url, limit));
    }

    private static Quota quota(DataSource source, String destination, int limit) {
        return new SharedQuota(source, destination, limit, UUID.randomUUID().toString());
    }

    private static PGSimpleDataSource dataSource(String jdbcUrl, String username, String password) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(jdbcUrl);
        source.setUser(username);
        source.setPassword(password);
        return source;
    }

    private static void execute(String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static CompletableFuture<Void> inBackground(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }
}
