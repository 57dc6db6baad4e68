package dev.tideline.verifier.report;

import dev.tideline.core.api.Report;
import dev.tideline.core.api.Report.Finding;
import dev.tideline.core.batch.RowCounts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** The report as a spreadsheet: a line per table and destination, then one for each finding that no such line carries. */
public final class ReportCsv {
    public static final String MEDIA_TYPE = "text/csv; charset=UTF-8";

    private static final List<String> COLUMNS = List.of(
            "run",
            "table",
            "object",
            "group",
            "source",
            "table_status",
            "rows",
            "proof",
            "destination",
            "status",
            "rows_applied",
            "inserted",
            "updated",
            "unchanged",
            "duplicates",
            "delete_markers",
            "deleted",
            "rescued",
            "codes",
            "messages");

    private static final Pattern FORMULA = Pattern.compile("^\\s*[=+\\-@]");

    private ReportCsv() {}

    public static String render(Report report) {
        Map<String, List<Finding>> byTable = report.findings().stream()
                .filter(finding -> finding.table() != null)
                .collect(Collectors.groupingBy(Finding::table));
        Set<Finding> unplaced = new LinkedHashSet<>(report.findings());
        List<Map<String, Object>> lines = new ArrayList<>();
        for (Report.Table table : report.tables()) {
            for (Report.Delivery delivery : table.deliveries()) {
                List<Finding> findings = byTable.getOrDefault(table.name(), List.of()).stream()
                        .filter(finding -> finding.destination() == null
                                || finding.destination().equals(delivery.destination()))
                        .toList();
                findings.forEach(unplaced::remove);
                lines.add(withFindings(line(table, delivery), findings));
            }
        }
        for (Finding finding : unplaced) {
            Map<String, Object> line = new HashMap<>();
            line.put("table", Objects.toString(finding.table(), ""));
            line.put("destination", Objects.toString(finding.destination(), ""));
            lines.add(withFindings(line, List.of(finding)));
        }
        lines.forEach(line -> line.put("run", report.run()));
        return print(lines);
    }

    private static Map<String, Object> line(Report.Table table, Report.Delivery delivery) {
        Map<String, Object> line = new HashMap<>(Map.of(
                "table", table.name(),
                "object", table.object(),
                "group", table.group(),
                "source", table.source(),
                "table_status", table.status().word(),
                "rows", table.rows(),
                "proof", table.proof().word(),
                "destination", delivery.destination(),
                "status", delivery.status().word(),
                "rows_applied", delivery.rows()));
        RowCounts counts = delivery.counts();
        if (counts != null) {
            line.putAll(Map.of(
                    "inserted", counts.inserted(),
                    "updated", counts.updated(),
                    "unchanged", counts.unchanged(),
                    "duplicates", counts.duplicates(),
                    "delete_markers", counts.deleteMarkers(),
                    "deleted", counts.deleted(),
                    "rescued", counts.rescued()));
        }
        return line;
    }

    private static Map<String, Object> withFindings(Map<String, Object> line, List<Finding> findings) {
        line.put(
                "codes", findings.stream().map(finding -> finding.code().name()).collect(Collectors.joining(" ")));
        line.put("messages", findings.stream().map(Finding::message).collect(Collectors.joining(" ")));
        return line;
    }

    private static String print(List<Map<String, Object>> lines) {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer = new CSVPrinter(text, CSVFormat.RFC4180)) {
            printer.printRecord(COLUMNS);
            for (Map<String, Object> line : lines) {
                printer.printRecord(COLUMNS.stream()
                        .map(column -> asText(line.getOrDefault(column, "").toString())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** A spreadsheet would run a cell that looks like a formula. */
    private static String asText(String cell) {
        return FORMULA.matcher(cell).find() ? "'" + cell : cell;
    }
}
