package dev.tideline.simulator.extract;

import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.data.Column;
import dev.tideline.simulator.data.Field;
import dev.tideline.simulator.data.Row;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Turns one store's rows into compressed, and perhaps encrypted, files. */
final class Packer {
    private static final int BUFFER = 1 << 16;
    private static final List<Field> METADATA = List.of(
            new Field(Column.text("ColumnName"), 0), new Field(Column.text("DataType"), 1),
            new Field(Column.text("Precision"), 2), new Field(Column.text("Scale"), 3));

    private final Pod pod;
    private final Order order;
    private final FileNames names;
    private final Spool spool;
    private final Optional<Encryption> encryption;

    Packer(Pod pod, Order order, FileNames names, Spool spool, Optional<Encryption> encryption) {
        this.pod = pod;
        this.order = order;
        this.names = names;
        this.spool = spool;
        this.encryption = encryption;
    }

    /** At least one file, so that no rows give a header alone. */
    List<ProducedFile> pack(String store, Content content, Query query) throws IOException {
        long rowsPerFile = pod.has(Variant.SPLIT_PARTS) ? (query.count() + 2) / 3 : Long.MAX_VALUE;
        var dialect = new CsvDialect(query.fields(), pod.variants());
        Iterator<Row> rows = query.rows().get().iterator();
        var files = new ArrayList<ProducedFile>();
        do {
            boolean header = files.isEmpty() || !pod.has(Variant.HEADER_IN_FIRST_PART_ONLY);
            files.add(file(store, content, new Csv(dialect, rows, header), rowsPerFile));
        } while (rows.hasNext());
        return files;
    }

    ProducedFile describe(String store, List<Field> fields) throws IOException {
        Iterator<Row> rows = fields.stream()
                .map(Field::column)
                .map(column ->
                        List.of(column.name(), column.type().name(), "" + column.precision(), "" + column.scale()))
                .<Row>map(values -> values::get)
                .iterator();
        return file(
                store, Content.METADATA, new Csv(new CsvDialect(METADATA, pod.variants()), rows, true), Long.MAX_VALUE);
    }

    private ProducedFile file(String store, Content content, Csv csv, long maxRows) throws IOException {
        String stem = names.next(store);
        ProducedFile plain = order.gzip()
                ? spool.write(
                        stem + content.extension + ".gz",
                        content,
                        store,
                        order.requestId(),
                        out -> gzip(out, csv, maxRows))
                : spool.write(
                        stem + ".zip", content, store, order.requestId(), out -> zip(out, stem, content, csv, maxRows));
        if (encryption.isEmpty()) {
            return plain;
        }
        ProducedFile encrypted = spool.write(plain.name() + ".gpg", content, store, order.requestId(), out -> {
            encryption.get().encrypt(plain.path(), plain.name(), out);
            return plain.rows();
        });
        Files.delete(plain.path());
        return encrypted;
    }

    private long gzip(OutputStream out, Csv csv, long maxRows) throws IOException {
        try (var gzip = new GZIPOutputStream(out, BUFFER)) {
            return csv.write(gzip, maxRows, order.splitBytes());
        }
    }

    private long zip(OutputStream out, String stem, Content content, Csv csv, long maxRows) throws IOException {
        try (var zip = new ZipOutputStream(out)) {
            zip.setLevel(Deflater.BEST_SPEED);
            long rows = 0;
            if (content.holdsRows() && pod.has(Variant.SEVERAL_CSVS_IN_A_ZIP)) {
                zip.putNextEntry(new ZipEntry(stem + "_0" + content.extension));
                rows = csv.write(zip, 1, order.splitBytes());
            }
            zip.putNextEntry(new ZipEntry(stem + content.extension));
            return rows + csv.write(zip, maxRows - rows, order.splitBytes());
        }
    }

    private record Csv(CsvDialect dialect, Iterator<Row> rows, boolean header) {
        /** Writes the next rows, until either limit is reached, and returns their number. */
        long write(OutputStream target, long maxRows, long maxBytes) throws IOException {
            var out = new BufferedOutputStream(target, BUFFER);
            if (header) {
                out.write(dialect.header());
            }
            long count = 0;
            for (long bytes = 0; count < maxRows && bytes < maxBytes && rows.hasNext(); count++) {
                byte[] line = dialect.line(rows.next());
                out.write(line);
                bytes += line.length;
            }
            out.flush();
            return count;
        }
    }
}
