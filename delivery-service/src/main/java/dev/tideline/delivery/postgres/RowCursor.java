package dev.tideline.delivery.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tideline.core.Json;
import dev.tideline.core.batch.Manifest.Column;
import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.decode.DuckDb;
import dev.tideline.delivery.decode.ParquetFile;
import dev.tideline.delivery.table.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * Walks the rows of a decoded file. Fetching a string from DuckDB costs a native call, so all of a row's text comes as
 * one string, each value ended by NUL: the one character that no text in PostgreSQL can hold.
 */
final class RowCursor implements AutoCloseable {
    private static final int RESCUED = 0;
    private static final int SYNCED_AT = 1;
    private static final int BATCH = 2;
    private static final int TEXTS = 3;

    private final List<Column> columns;
    private final ColumnType.Kind[] kinds;

    /** For each column, its place among the row's texts or among the vectors. */
    private final int[] places;

    private final int[] textStarts;
    private final DuckDBReadableVector[] vectors;
    private final DuckDBPreparedStatement statement;
    private final DuckDBChunkedResult result;

    private long row;
    private long rowsInChunk;
    private byte[] texts = {};
    private @Nullable ObjectNode rescued;

    RowCursor(Connection duckDb, ParquetFile file, List<Column> columns) throws SQLException {
        this.columns = columns;
        kinds = columns.stream().map(column -> column.type().kind()).toArray(ColumnType.Kind[]::new);
        places = new int[columns.size()];
        List<String> values = new ArrayList<>(List.of("_rescued", "epoch_us(_synced_at)", "_batch", ""));
        List<String> joined = new ArrayList<>();
        for (int column = 0; column < places.length; column++) {
            List<String> group = comesAsText(column) ? joined : values;
            places[column] = group.size();
            group.add(select(columns.get(column)));
        }
        values.set(TEXTS, joined.isEmpty() ? "''" : "concat(" + Sql.list(joined, text -> text + ", chr(0)") + ")");
        textStarts = new int[joined.size() + 1];
        vectors = new DuckDBReadableVector[values.size()];
        statement = (DuckDBPreparedStatement)
                duckDb.prepareStatement("SELECT " + String.join(", ", values) + " FROM " + file.relation());
        result = statement.query();
    }

    private static String select(Column column) {
        String name = DuckDb.column(column.name());
        return switch (column.type().kind()) {
            case TEXT, BIGINT, DECIMAL -> name;
            case NUMBER -> DuckDb.unpadded(name);
            case DATE -> name + " - DATE '1970-01-01'";
            case TIMESTAMP -> "epoch_us(" + name + ")";
        };
    }

    boolean next() throws IOException {
        row++;
        while (row >= rowsInChunk) {
            if (!result.nextChunk()) {
                return false;
            }
            DuckDBDataChunkReader chunk = result.chunk();
            Arrays.setAll(vectors, chunk::vector);
            rowsInChunk = chunk.rowCount();
            row = 0;
        }
        rescued = vectors[RESCUED].isNull(row)
                ? null
                : (ObjectNode) Json.MAPPER.readTree(vectors[RESCUED].getString(row));
        splitTexts(vectors[TEXTS].getString(row));
        return true;
    }

    private void splitTexts(String joined) {
        byte[] bytes = joined.getBytes(StandardCharsets.UTF_8);
        int found = 0;
        for (int at = 0; at < bytes.length; at++) {
            if (bytes[at] == 0) {
                if (++found == textStarts.length) {
                    throw new NulFound();
                }
                textStarts[found] = at + 1;
            }
        }
        texts = bytes;
    }

    /** Some text of the row holds a NUL of its own. */
    static final class NulFound extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Decoding leaves no empty text. */
    boolean isNull(int column) {
        return comesAsText(column)
                ? length(column) == 0 && original(column) == null
                : vectors[places[column]].isNull(row);
    }

    /** A bigint, or days or microseconds since 1970. */
    long integer(int column) {
        return vectors[places[column]].getLong(row);
    }

    /** A {@code number} comes whole, even if Parquet could not hold it. */
    BigDecimal decimal(int column) {
        if (!comesAsText(column)) {
            return vectors[places[column]].getBigDecimal(row);
        }
        JsonNode original = original(column);
        return new BigDecimal(
                original == null ? text(column) : original.asText().strip());
    }

    String text(int column) {
        return new String(texts, textStarts[places[column]], length(column), StandardCharsets.UTF_8);
    }

    void copyText(int column, BinaryCopy out) throws IOException {
        out.bytes(texts, textStarts[places[column]], length(column));
    }

    long syncedAt() {
        return vectors[SYNCED_AT].getLong(row);
    }

    long batch() {
        return vectors[BATCH].getLong(row);
    }

    @Nullable
    ObjectNode rescued() {
        return rescued;
    }

    private @Nullable JsonNode original(int column) {
        return rescued == null ? null : rescued.get(columns.get(column).name());
    }

    private boolean comesAsText(int column) {
        return kinds[column] == ColumnType.Kind.TEXT || kinds[column] == ColumnType.Kind.NUMBER;
    }

    private int length(int column) {
        return textStarts[places[column] + 1] - textStarts[places[column]] - 1;
    }

    @Override
    public void close() throws SQLException {
        result.close();
        statement.close();
    }
}
