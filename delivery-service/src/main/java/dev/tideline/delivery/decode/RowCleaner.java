package dev.tideline.delivery.decode;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.Json;
import dev.tideline.core.batch.Manifest.Column;
import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.table.Widening;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Checks the rows of one CSV file and passes them on as DuckDB reads them exactly, with {@code _rescued} in front. */
final class RowCleaner {
    private static final int LONGEST_QUOTATION = 60;

    private final CsvReader csv;
    private final List<Column> columns;
    private final List<String> key;
    private final Pieces pieces;
    private final Consumer<Failure> tooLargeForParquet;
    private final Spelling[] spellings;
    private final int[] typedFields;

    RowCleaner(
            CsvReader csv,
            List<Column> columns,
            List<String> key,
            Pieces pieces,
            Consumer<Failure> tooLargeForParquet) {
        this.csv = csv;
        this.columns = columns;
        this.key = key;
        this.pieces = pieces;
        this.tooLargeForParquet = tooLargeForParquet;
        spellings = columns.stream().map(column -> new Spelling(column.type())).toArray(Spelling[]::new);
        typedFields = IntStream.range(0, columns.size())
                .filter(field -> !columns.get(field).type().equals(ColumnType.TEXT))
                .toArray();
    }

    void passOnRow() throws IOException {
        if (csv.fields() != columns.size()) {
            throw csv.malformed("it has " + csv.fields() + " fields, but the header has " + columns.size());
        }
        if (isPlain()) {
            pieces.add("", csv.bytes(), csv.start(0), csv.end(columns.size() - 1));
        } else {
            passOnRespelt();
        }
    }

    private boolean isPlain() {
        for (int field : typedFields) {
            if (!isPlain(field)) {
                return false;
            }
        }
        return !csv.hasStrayQuote();
    }

    private boolean isPlain(int field) {
        int quote = csv.isQuoted(field) ? 1 : 0;
        return spellings[field].isPlain(csv.bytes(), csv.start(field) + quote, csv.end(field) - quote);
    }

    private void passOnRespelt() throws IOException {
        Map<String, String> rescued = new TreeMap<>();
        ByteArrayOutputStream row = new ByteArrayOutputStream(csv.end(columns.size() - 1) - csv.start(0) + 64);
        for (int field = 0; field < columns.size(); field++) {
            if (field > 0) {
                row.write(',');
            }
            if (!isPlain(field)) {
                row.writeBytes(
                        respell(csv.text(field), columns.get(field), rescued).getBytes(StandardCharsets.UTF_8));
            } else if (csv.hasStrayQuote()) {
                row.writeBytes(quote(csv.text(field)).getBytes(StandardCharsets.UTF_8));
            } else {
                row.write(csv.bytes(), csv.start(field), csv.end(field) - csv.start(field));
            }
        }
        pieces.add(rescued.isEmpty() ? "" : quote(Json.write(rescued)), row.toByteArray(), 0, row.size());
    }

    private String respell(String text, Column column, Map<String, String> rescued) {
        Values.Fit fit = Values.fit(text, column.type());
        // Rounding could make two keys one.
        boolean mustBeExact = key.contains(column.name());
        if (fit instanceof Values.Fits fits && !(fits.rounded() && mustBeExact)) {
            if (fits.rounded()) {
                rescued.put(column.name(), text);
            }
            return fits.plain();
        }
        if (fit instanceof Values.TooLarge && column.type().equals(ColumnType.NUMBER) && !mustBeExact) {
            tooLargeForParquet.accept(misfit(text, column));
            rescued.put(column.name(), text);
            return "";
        }
        throw misfit(text, column);
    }

    private Failure misfit(String text, Column column) {
        String shown = text.length() > LONGEST_QUOTATION ? text.substring(0, LONGEST_QUOTATION) + "…" : text;
        ColumnType fitting = Values.typeThatFits(text, column.type());
        String spelling = fitting.equals(ColumnType.TEXT)
                ? Widening.isNumeric(column.type())
                        ? " Numbers are written as 1234.5."
                        : " Times are written year first, as 2026-03-02 04:00:01."
                : "";
        return new Failure(
                ErrorCode.VALUE_MISFIT,
                csv.place() + ", column " + column.name() + ": \"" + shown + "\" does not fit " + column.type()
                        + ". The type " + fitting + " would hold it." + spelling);
    }

    private static String quote(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
