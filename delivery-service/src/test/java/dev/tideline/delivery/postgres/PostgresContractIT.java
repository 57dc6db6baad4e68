package dev.tideline.delivery.postgres;

import dev.tideline.core.config.DestinationConfig;
import dev.tideline.core.config.Secret;
import dev.tideline.delivery.decode.Decoder;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.delivery.destination.Place;
import dev.tideline.delivery.destination.TableDestinationContract;
import dev.tideline.delivery.table.Sql;
import dev.tideline.stack.PostgresServer;
import dev.tideline.storage.pool.Quota;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class PostgresContractIT extends TableDestinationContract implements Place.OfTables {
    private static final String PASSWORD = "for the tests";

    private static PostgresServer server;
    private static Decoder decoder;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = PostgresServer.start(folder.resolve("postgres"));
        decoder = new Decoder(folder, 24_000);
        execute("CREATE USER loader PASSWORD " + Sql.text(PASSWORD)
                + "; GRANT CREATE ON DATABASE postgres TO loader; CREATE SCHEMA fusion AUTHORIZATION loader");
    }

    @AfterAll
    static void stop() {
        decoder.close();
        server.close();
    }

    @Override
    protected Place.OfTables place() {
        return this;
    }

    @Override
    public Destination connect() {
        var config = new DestinationConfig.Postgres(
                "dwh", 2, null, server.database().jdbcUrl(), "fusion", "loader", new Secret.Inline(PASSWORD));
        return new PostgresDestination(config, Quota.of(2), decoder);
    }

    @Override
    public List<Map<String, Object>> rows(String name) {
        try (Connection connection = server.database().connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM fusion." + name)) {
            List<Map<String, Object>> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(row(result));
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void wipe(String name) {
        execute("DROP SCHEMA fusion CASCADE; CREATE SCHEMA fusion AUTHORIZATION loader");
    }

    @Override
    public void plantForeignData(String name) {
        execute("SET ROLE loader; CREATE TABLE fusion." + name + " AS SELECT 'z' AS id");
    }

    @Override
    public void empty(String name) {
        execute("DELETE FROM fusion." + name);
    }

    private static Map<String, Object> row(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        Map<String, Object> row = new HashMap<>();
        for (int index = 1; index <= columns.getColumnCount(); index++) {
            Object value = result.getString(index) == null
                    ? null
                    : switch (columns.getColumnTypeName(index)) {
                        case "date" -> result.getObject(index, LocalDate.class);
                        case "timestamptz", "timestamp" ->
                            result.getObject(index, OffsetDateTime.class).toInstant();
                        default -> result.getObject(index);
                    };
            row.put(columns.getColumnName(index), value);
        }
        return row;
    }

    private static void execute(String sql) {
        try (Connection connection = server.database().connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
