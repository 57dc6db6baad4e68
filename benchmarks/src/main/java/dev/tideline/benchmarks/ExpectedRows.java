package dev.tideline.benchmarks;

import dev.tideline.simulator.data.Column;
import dev.tideline.testing.KernelTable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;

/** What a Delta table ought to hold: a hash of every value of each key's latest row, taken straight from the CSV. */
final class ExpectedRows implements AutoCloseable {
    private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
    private final Extract first;
    private final Path scratch;

    ExpectedRows(Extract first, Path scratch) throws SQLException {
        this.first = first;
        this.scratch = scratch.resolve("expected");
        execute("SET autoinstall_known_extensions = false; CREATE TABLE expected (id UBIGINT, content UBIGINT)");
        add(first);
    }

    void add(Extract extract) throws SQLException {
        String csv = String.format(
                "read_csv(%s, header = true, auto_detect = false, quote = '\"', escape = '\"', columns = {%s})",
                list(Folders.files(extract.unzipInto(scratch), ".csv").stream()),
                extract.each(column -> column.name() + ": '" + Extract.type(column) + "'"));
        execute(String.format("""
                CREATE OR REPLACE TABLE later AS SELECT hash(%s) AS id, %s AS content FROM %s;
                DELETE FROM expected WHERE id IN (SELECT id FROM later);
                INSERT INTO expected FROM later
                """, String.join(", ", extract.key()), content(), csv));
        Folders.delete(scratch);
        Check.equal("Rows in " + extract.folder(), value("SELECT count(*) FROM later"), "" + extract.rows());
    }

    /** Delta Kernel says which files are live. */
    void check(Path table) throws SQLException {
        String files = list(KernelTable.latest(table).files().stream().map(table::resolve));
        Check.equal(
                "The rows of " + table,
                fingerprint("(SELECT " + content() + " AS content FROM read_parquet(" + files + "))"),
                fingerprint("expected"));
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }

    private String content() {
        return "hash("
                + first.each(column ->
                        column.type() == Column.Type.TIMESTAMP ? "epoch_us(" + column.name() + ")" : column.name())
                + ")";
    }

    private String fingerprint(String rows) throws SQLException {
        return value("SELECT count(*) || ' rows with the checksum ' || sum(content) FROM " + rows);
    }

    private static String list(Stream<Path> files) {
        return files.map(file -> "'" + file.toString().replace("'", "''") + "'")
                .toList()
                .toString();
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    private String value(String query) throws SQLException {
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            result.next();
            return String.valueOf(result.getString(1));
        }
    }
}
