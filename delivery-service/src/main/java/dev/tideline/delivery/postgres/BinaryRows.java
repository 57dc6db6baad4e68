package dev.tideline.delivery.postgres;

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
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Streams a decoded batch into COPY, in the columns of a layout. */
final class BinaryRows {
    private final DuckDb duckDb;
    private final DecodedBatch decoded;
    private final Layout layout;
    private final List<Column> inline;
    private final List<Column> overflow;
    private final List<Column> inlineThenOverflow;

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
        inlineThenOverflow = Stream.concat(inline.stream(), overflow.stream()).toList();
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
        try (Connection connection = duckDb.connect();
                RowCursor row = new RowCursor(connection, file, inlineThenOverflow)) {
            while (row.next()) {
                out.beginRow(fields);
                writeRow(row, out);
            }
        } catch (RowCursor.NulFound e) {
            throw explainNul(file);
        } catch (SQLException e) {
            throw DuckDb.failure(e);
        }
    }

    private Failure explainNul(ParquetFile file) {
        List<Column> texts = inlineThenOverflow.stream()
                .filter(column -> column.type().equals(ColumnType.TEXT))
                .toList();
        String culprit = "coalesce("
                + Sql.list(
                        texts,
                        column -> "if(contains(" + DuckDb.column(column.name()) + ", chr(0)), "
                                + Sql.text(column.name()) + ", NULL)")
                + ")";
        List<String> key = layout.schema().key();
        String row = key.isEmpty()
                ? "''"
                : "' of the row with key ' || concat_ws(', ', " + Sql.list(key, DuckDb::column) + ")";
        String query = "SELECT " + culprit + " || " + row + " FROM " + file.relation() + " WHERE " + culprit
                + " IS NOT NULL LIMIT 1";
        try (Connection connection = duckDb.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            result.next();
            return new Failure(
                    ErrorCode.VALUE_MISFIT,
                    "Column " + result.getString(1).replace("\0", "")
                            + " holds a NUL character, which no type of text in"
                            + " PostgreSQL can. Mend it in the source or leave the column out, then reload the table.");
        } catch (SQLException e) {
            return DuckDb.failure(e);
        }
    }

    private void writeRow(RowCursor row, BinaryCopy out) throws IOException {
        for (int column = 0; column < inline.size(); column++) {
            if (row.isNull(column)) {
                out.absent();
                continue;
            }
            switch (inlineThenOverflow.get(column).type().kind()) {
                case TEXT -> row.copyText(column, out);
                case BIGINT -> out.bigint(row.integer(column));
                case DECIMAL, NUMBER -> out.numeric(row.decimal(column));
                case DATE -> out.date(row.integer(column));
                case TIMESTAMP -> out.timestamp(row.integer(column));
            }
        }
        if (!overflow.isEmpty()) {
            out.json(more(row));
        }
        out.bool(false);
        out.timestamp(row.syncedAt());
        out.bigint(row.batch());
        ObjectNode originals = row.rescued();
        if (originals != null && !originals.retain(rounded).isEmpty()) {
            rescued++;
        }
        out.json(originals);
    }

    private ObjectNode more(RowCursor row) {
        ObjectNode more = Json.MAPPER.createObjectNode();
        for (int column = inline.size(); column < inlineThenOverflow.size(); column++) {
            if (row.isNull(column)) {
                continue;
            }
            String name = inlineThenOverflow.get(column).name();
            switch (inlineThenOverflow.get(column).type().kind()) {
                case TEXT -> more.put(name, row.text(column));
                case BIGINT -> more.put(name, row.integer(column));
                case DECIMAL, NUMBER -> more.put(name, row.decimal(column));
                case DATE ->
                    more.put(name, LocalDate.ofEpochDay(row.integer(column)).toString());
                case TIMESTAMP ->
                    more.put(
                            name,
                            Instant.EPOCH
                                    .plus(row.integer(column), ChronoUnit.MICROS)
                                    .toString());
            }
        }
        return more;
    }
}
