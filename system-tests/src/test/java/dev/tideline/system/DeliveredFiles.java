package dev.tideline.system;

import dev.tideline.core.Json;
import dev.tideline.core.batch.BatchFile;
import dev.tideline.core.batch.Manifest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipInputStream;
import org.apache.commons.csv.CSVFormat;

/** A table in a {@code files} directory, read as its consumer would: batch by batch, through each manifest. */
record DeliveredFiles(Path table) {
    List<Manifest> manifests() {
        return Folders.files(table).stream()
                .filter(file -> file.endsWith("manifest.json"))
                .map(file -> Json.read(Folders.bytes(file), Manifest.class))
                .toList();
    }

    /** Each ID with the latest NOTE that the batches gave it. */
    Map<String, String> notes() {
        Map<String, String> notes = new TreeMap<>();
        for (Manifest manifest : manifests()) {
            if (manifest.kind() == Manifest.Kind.FULL) {
                notes.clear();
            }
            manifest.files().stream()
                    .filter(file -> manifest.kind() != Manifest.Kind.KEYS && file.role() == BatchFile.Role.DATA)
                    .forEach(file ->
                            read(table.resolve(manifest.batch().toString()).resolve(file.name()), notes));
        }
        return notes;
    }

    private static void read(Path file, Map<String, String> notes) {
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(Folders.bytes(file)))) {
            while (zip.getNextEntry() != null) {
                CSVFormat.DEFAULT
                        .builder()
                        .setHeader()
                        .get()
                        .parse(new InputStreamReader(zip, StandardCharsets.UTF_8))
                        .forEach(row -> notes.put(row.get("ID"), row.get("NOTE")));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
