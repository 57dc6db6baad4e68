package dev.tideline.extractor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.extractor.scan.Digests;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Hand-made files. */
public final class Samples {
    private Samples() {}

    /** Takes each entry's name and then its text. */
    public static byte[] zip(String... entries) {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < entries.length; i += 2) {
                var entry = new ZipEntry(entries[i]);
                entry.setTimeLocal(LocalDateTime.of(2026, 3, 1, 4, 0));
                zip.putNextEntry(entry);
                zip.write(entries[i + 1].getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static String md5(byte[] bytes) {
        return Digests.md5Of(new ByteArrayInputStream(bytes));
    }
}
