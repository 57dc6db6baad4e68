package dev.tideline.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresServerIT {
    @TempDir
    static Path temp;

    static Path folder;
    static PostgresServer server;

    @BeforeAll
    static void startInAnAwkwardFolder() throws IOException {
        Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwx------"));
        folder = temp.resolve("Zoë's data, 2");
        server = PostgresServer.start(folder);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void isDurableLocalAndUtf8() throws SQLException {
        assertThat(query(server.database(), "show fsync")).isEqualTo("on");
        assertThat(query(server.database(), "show listen_addresses")).isEqualTo("127.0.0.1");
        assertThat(query(server.database(), "show unix_socket_directories")).isEmpty();
        assertThat(query(server.database(), "select upper('zoë') || length('東京')"))
                .isEqualTo("ZOË2");
    }

    @Test
    void refusesAWrongPassword() {
        Database right = server.database();
        assertThatThrownBy(() -> new Database(right.jdbcUrl(), right.username(), "guess").connect())
                .hasMessageContaining("password authentication failed");
    }

    @Test
    void createsADatabaseOnlyOnce() throws SQLException {
        query(server.createDatabase("warehouse"), "create table kept as select 7");
        assertThat(query(server.createDatabase("warehouse"), "table kept")).isEqualTo("7");
    }

    @Test
    void comesBackWithItsDataAfterAKill() throws SQLException {
        query(server.database(), "create table committed as select 42");
        long killed = server.process().pid();

        server.process().kill();
        server.process().awaitReady();

        assertThat(server.process().pid()).isNotEqualTo(killed);
        assertThat(query(server.database(), "table committed")).isEqualTo("42");
    }

    @Test
    void leavesAloneAStrangerThatNowHasTheNotedPid() throws Exception {
        Database before = server.database();
        server.close();
        Process stranger = new ProcessBuilder("sleep", "300").start();
        try {
            Files.writeString(folder.resolve("data/postmaster.pid"), stranger.pid() + "\n");

            server = PostgresServer.start(folder);

            assertThat(query(before, "select 1")).isEqualTo("1");
            assertThat(stranger.isAlive()).isTrue();
        } finally {
            stranger.destroyForcibly();
        }
    }

    static String query(Database database, String sql) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            return statement.execute(sql) && statement.getResultSet().next()
                    ? statement.getResultSet().getString(1)
                    : "";
        }
    }
}
