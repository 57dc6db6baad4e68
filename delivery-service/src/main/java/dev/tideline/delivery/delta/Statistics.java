package dev.tideline.delivery.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.tideline.core.Json;
import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.decode.ParquetFile;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes the statistics by which readers skip a file. A bound may be loose or missing, but never too tight. */
final class Statistics {
    /** Delta's default. The key and Tideline's own columns come on top. */
    private static final int LEADING_COLUMNS = 32;

    private static final int LONGEST_TEXT = 32;
    private static final int LONGEST_KEY_TEXT = 512;

    private Statistics() {}

    static String of(ParquetFile file, Fields fields, Connection duckDb) throws SQLException {
        ObjectNode json = Json.MAPPER.createObjectNode().put("numRecords", file.rows());
        ObjectNode min = json.putObject("minValues");
        ObjectNode max = json.putObject("maxValues");
        ObjectNode nulls = json.putObject("nullCount");
        for (Field field : described(fields)) {
            ParquetFile.Statistics found = file.statistics().get(field.name());
            if (found == null) {
                continue;
            }
            boolean isKey = fields.key().contains(field);
            if (isKey && (found.min() == null || found.max() == null) && found.nulls() < file.rows()) {
                found = scan(file, field, duckDb);
            }
            nulls.put(field.name(), found.nulls());
            if (field.type() != null && found.min() != null && found.max() != null) {
                int length = isKey ? LONGEST_KEY_TEXT : LONGEST_TEXT;
                bound(field.type(), found.min(), length, false).ifPresent(value -> min.set(field.name(), value));
                bound(field.type(), found.max(), length, true).ifPresent(value -> max.set(field.name(), value));
            }
        }
        return Json.write(json);
    }

    private static Set<Field> described(Fields fields) {
        List<Field> all = fields.all();
        Set<Field> described = new LinkedHashSet<>(all.subList(0, Math.min(LEADING_COLUMNS, all.size())));
        described.addAll(fields.key());
        described.addAll(all.subList(fields.source().size(), all.size()));
        return described;
    }

    /** DuckDB gives no bounds for long non-Latin text, nor when a row group holds only NULLs. */
    private static ParquetFile.Statistics scan(ParquetFile file, Field field, Connection duckDb) throws SQLException {
        String query = "SELECT min(v)::VARCHAR, max(v)::VARCHAR, count(*) - count(v) FROM (SELECT " + field.sql()
                + " AS v FROM " + file.relation() + ")";
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            result.next();
            return new ParquetFile.Statistics(result.getString(1), result.getString(2), result.getLong(3));
        }
    }

    private static Optional<JsonNode> bound(ColumnType type, String printed, int length, boolean upper) {
        var nodes = Json.MAPPER.getNodeFactory();
        return switch (type.kind()) {
            case TEXT ->
                (upper ? TextBounds.upper(printed, length) : Optional.of(TextBounds.lower(printed, length)))
                        .map(nodes::textNode);
            case BIGINT, DECIMAL, NUMBER ->
                Optional.of(nodes.rawValueNode(new RawValue(new BigDecimal(printed).toPlainString())));
            case DATE -> date(printed, upper).map(nodes::textNode);
            case TIMESTAMP -> timestamp(printed).map(nodes::textNode);
        };
    }

    /** Avoids the days that the change of calendar skipped, which Delta Kernel reads as ten days later. */
    private static Optional<String> date(String printed, boolean upper) {
        return Optional.of(printed.replaceFirst("1582-10-(0[5-9]|1[0-4])", upper ? "1582-10-15" : "1582-10-04"))
                .filter(date -> date.matches("\\d{4}-\\d\\d-\\d\\d"));
    }

    /** With milliseconds, as other writers have it, and microseconds where there are any. */
    private static Optional<String> timestamp(String printed) {
        if (!printed.matches("\\d{4}-\\d\\d-\\d\\d [\\d:.]+\\+00")) {
            return Optional.empty();
        }
        String time =
                Instant.parse(printed.replace(' ', 'T').replace("+00", "Z")).toString();
        return Optional.of(time.contains(".") ? time : time.replace("Z", ".000Z"));
    }
}
