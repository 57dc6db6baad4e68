package dev.tideline.delivery.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.Json;
import dev.tideline.core.batch.Manifest.Column;
import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.decode.DecodedBatch;
import dev.tideline.delivery.decode.DuckDb;
import dev.tideline.delivery.decode.ParquetFile;
import dev.tideline.delivery.table.Columns;
import dev.tideline.delivery.table.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Streams a decoded batch into COPY, in the columns of a layout. */
final class BinaryRows {
    private final DuckDb duckDb;
    private final DecodedBatch decoded;
    private final Layout layout;
    private final List<Column> inline;
    private final List<Column> overflow;

    /** Columns whose entry in {@code _rescued} stays: the others are not taken, or are held whole. */
    private final Set<String> rounded;

    private long rescued;

    BinaryRows(DuckDb duckDb, DecodedBatch decoded, Layout layout) {
        this.duckDb = duckDb;
        this.decoded = decoded;
        this.layout = layout;
        Map<String, ColumnType> brought = decoded.incoming().schema().types();
        List<Column> taken = layout.schema().columns().stream()
                .filter(column -> brought.containsKey(column.name()))
                .toList();
        inline = taken.stream()
                .filter(column -> !layout.overflow().contains(column.name()))
                .toList();
        overflow = taken.stream()
                .filter(column -> layout.overflow().contains(column.name()))
                .toList();
        rounded = taken.stream()
                .filter(column -> !column.type().equals(ColumnType.NUMBER))
                .map(Column::name)
                .collect(Collectors.toSet());
    }

    Layout layout() {
        return layout;
    }

    /** How many of the copied rows hold a rounded value. */
    long rescued() {
        return rescued;
    }

    long copyInto(Session session, String table, boolean freeze) throws SQLException, IOException {
        if (decoded.files().isEmpty()) {
            return 0;
        }
        List<String> names = new ArrayList<>(inline.stream().map(Column::name).toList());
        if (!overflow.isEmpty()) {
            names.add(Layout.MORE);
        }
        names.addAll(Columns.SYSTEM);
        long copied = session.copyIn(table + " (" + Sql.list(names, Names::column) + ")", freeze, stream -> {
            BinaryCopy out = new BinaryCopy(stream);
            for (ParquetFile file : decoded.files()) {
                write(file, names.size(), out);
            }
            out.finish();
        });
        if (copied != decoded.incoming().rows()) {
            throw new Failure(
                    ErrorCode.COUNT_MISMATCH,
                    "PostgreSQL took " + copied + " of " + decoded.incoming().rows() + " rows.");
        }
        return copied;
    }

    private void write(ParquetFile file, int fields, BinaryCopy out) throws IOException {
        List<String> values = new ArrayList<>(List.of("_rescued", "epoch_us(_synced_at)", "_batch"));
        inline.forEach(column -> values.add(select(column)));
        overflow.forEach(column -> values.add(select(column)));
        String query = "SELECT " + String.join(", ", values) + " FROM " + file.relation();
        try (Connection connection = duckDb.connect();
                DuckDBPreparedStatement statement = (DuckDBPreparedStatement) connection.prepareStatement(query);
                DuckDBChunkedResult result = statement.query()) {
            while (result.nextChunk()) {
                DuckDBDataChunkReader chunk = result.chunk();
                DuckDBReadableVector[] vectors = IntStream.range(0, values.size())
                        .mapToObj(chunk::vector)
                        .toArray(DuckDBReadableVector[]::new);
                long rows = chunk.rowCount();
                for (long row = 0; row < rows; row++) {
                    out.beginRow(fields);
                    writeRow(vectors, row, out);
                }
            }
        } catch (SQLException e) {
            throw DuckDb.failure(e);
        }
    }

    /** Each value in the form that is cheapest to fetch. */
    private static String select(Column column) {
        String name = DuckDb.column(column.name());
        String type = DuckDb.type(column.type());
        return switch (column.type().kind()) {
            case TEXT -> name;
            case BIGINT, DECIMAL -> name + "::" + type;
            case NUMBER -> DuckDb.unpadded(name);
            case DATE -> name + " - DATE '1970-01-01'";
            case TIMESTAMP -> "epoch_us(" + name + ")";
        };
    }

    private void writeRow(DuckDBReadableVector[] vectors, long row, BinaryCopy out) throws IOException {
        ObjectNode originals =
                vectors[0].isNull(row) ? null : (ObjectNode) Json.MAPPER.readTree(vectors[0].getString(row));
        int next = 3;
        for (Column column : inline) {
            DuckDBReadableVector vector = vectors[next++];
            if (vector.isNull(row) && !isHeldWhole(column, originals)) {
                out.absent();
                continue;
            }
            switch (column.type().kind()) {
                case TEXT -> out.text(text(column, vector, row));
                case BIGINT -> out.bigint(vector.getLong(row));
                case DECIMAL -> out.numeric(vector.getBigDecimal(row));
                case NUMBER -> out.numeric(number(column, vector, row, originals));
                case DATE -> out.date(vector.getLong(row));
                case TIMESTAMP -> out.timestamp(vector.getLong(row));
            }
        }
        if (!overflow.isEmpty()) {
            out.json(more(vectors, next, row, originals));
        }
        out.bool(false);
        out.timestamp(vectors[1].getLong(row));
        out.bigint(vectors[2].getLong(row));
        if (originals != null && !originals.retain(rounded).isEmpty()) {
            rescued++;
        }
        out.json(originals);
    }

    private ObjectNode more(DuckDBReadableVector[] vectors, int first, long row, @Nullable ObjectNode originals) {
        ObjectNode more = Json.MAPPER.createObjectNode();
        int next = first;
        for (Column column : overflow) {
            DuckDBReadableVector vector = vectors[next++];
            if (vector.isNull(row) && !isHeldWhole(column, originals)) {
                continue;
            }
            String name = column.name();
            switch (column.type().kind()) {
                case TEXT -> more.put(name, text(column, vector, row));
                case BIGINT -> more.put(name, vector.getLong(row));
                case DECIMAL -> more.put(name, vector.getBigDecimal(row));
                case NUMBER -> more.put(name, number(column, vector, row, originals));
                case DATE ->
                    more.put(name, LocalDate.ofEpochDay(vector.getLong(row)).toString());
                case TIMESTAMP ->
                    more.put(
                            name,
                            Instant.EPOCH
                                    .plus(vector.getLong(row), ChronoUnit.MICROS)
                                    .toString());
            }
        }
        return more;
    }

    private static boolean isHeldWhole(Column column, @Nullable ObjectNode originals) {
        return originals != null && column.type().equals(ColumnType.NUMBER) && originals.has(column.name());
    }

    private static BigDecimal number(
            Column column, DuckDBReadableVector vector, long row, @Nullable ObjectNode originals) {
        JsonNode original = originals == null ? null : originals.get(column.name());
        return new BigDecimal(
                original == null ? vector.getString(row) : original.asText().strip());
    }

    private static String text(Column column, DuckDBReadableVector vector, long row) {
        String text = vector.getString(row);
        if (text.indexOf('\0') >= 0) {
            String start = text.substring(0, Math.min(text.length(), 60)).replace("\0", "\\0");
            throw new Failure(
                    ErrorCode.VALUE_MISFIT,
                    "Column " + column.name() + ": \"" + start + "\" holds a NUL character, which no text in PostgreSQL"
                            + " can. Mend it in the source and reload, or leave the column out.");
        }
        return text;
    }
}
