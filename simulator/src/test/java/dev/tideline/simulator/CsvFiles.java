package dev.tideline.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** The rows of one store's zips or gzips, by upper-case column name. */
final class CsvFiles {
    private final List<Map<String, String>> rows = new ArrayList<>();
    private List<String> header = List.of();

    static List<Map<String, String>> upperCased(List<Map<String, String>> rows) {
        return rows.stream()
                .map(row -> row.entrySet().stream()
                        .collect(Collectors.toMap(cell -> cell.getKey().toUpperCase(Locale.ROOT), Map.Entry::getValue)))
                .toList();
    }

    static Map<String, String> entries(byte[] file) throws IOException {
        if (file[0] != 'P') {
            return Map.of(
                    "gzip", new String(new GZIPInputStream(new ByteArrayInputStream(file)).readAllBytes(), UTF_8));
        }
        var entries = new LinkedHashMap<String, String>();
        try (var zip = new ZipInputStream(new ByteArrayInputStream(file))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        return entries;
    }

    CsvFiles add(byte[] file) throws IOException {
        for (var entry : entries(file).entrySet()) {
            if (!entry.getKey().endsWith(".mdcsv")) {
                CSVFormat.RFC4180
                        .parse(new StringReader(entry.getValue().replace("\uFEFF", "")))
                        .forEach(this::add);
            }
        }
        return this;
    }

    List<Map<String, String>> rows() {
        return rows;
    }

    private void add(CSVRecord line) {
        if (header.isEmpty()) {
            header = line.toList();
        } else if (!line.toList().equals(header)) {
            assertThat(line.toList()).hasSameSizeAs(header);
            rows.add(IntStream.range(0, header.size()).boxed().collect(Collectors.toMap(header::get, line::get)));
        }
    }
}
