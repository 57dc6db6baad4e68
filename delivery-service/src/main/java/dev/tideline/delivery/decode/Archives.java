package dev.tideline.delivery.decode;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.batch.BatchFile;
import dev.tideline.core.batch.Manifest;
import dev.tideline.delivery.destination.Batch;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/** Finds the CSV in a batch's zip, gzip or plain files. */
final class Archives {
    private static final int BUFFER = 1 << 16;

    interface CsvConsumer {
        /** @param name the file's, for messages */
        void accept(String name, InputStream csv) throws IOException;
    }

    private Archives() {}

    static void forEachCsv(Batch batch, CsvConsumer consumer) {
        String suffix = batch.manifest().kind() == Manifest.Kind.KEYS ? ".pecsv" : ".csv";
        for (BatchFile file : batch.manifest().files()) {
            if (file.role() != BatchFile.Role.DATA) {
                continue;
            }
            try (InputStream in = new BufferedInputStream(batch.contents().open(file.plainName()), BUFFER)) {
                read(file.name(), in, suffix, consumer);
            } catch (ZipException | EOFException e) {
                throw new Failure(
                        ErrorCode.FILE_CORRUPT, file.name() + " is damaged or cut short: " + e.getMessage(), e);
            } catch (IOException e) {
                throw new UncheckedIOException("Decoding " + file.name() + " failed", e);
            }
        }
    }

    private static void read(String name, InputStream in, String suffix, CsvConsumer consumer) throws IOException {
        in.mark(3);
        byte[] magic = in.readNBytes(3);
        in.reset();
        if (Arrays.equals(magic, new byte[] {0x1f, (byte) 0x8b, 8})) {
            try (InputStream gzip = new GZIPInputStream(new NeverDry(in), BUFFER)) {
                consumer.accept(name, gzip);
            }
        } else if (magic.length == 3 && magic[0] == 'P' && magic[1] == 'K' && magic[2] < '\t') {
            try (ZipInputStream zip = new WideZipStream(in)) {
                for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                    String path = entry.getName();
                    if (path.toLowerCase(Locale.ROOT).endsWith(suffix) && !path.startsWith("__MACOSX/")) {
                        consumer.accept(name + " (" + path + ")", zip);
                    }
                }
            }
        } else {
            consumer.accept(name, in);
        }
    }

    /** The JDK feeds its inflater 512 bytes at a time, which keeps zlib off its fast path. */
    private static final class WideZipStream extends ZipInputStream {
        WideZipStream(InputStream source) {
            super(source, StandardCharsets.ISO_8859_1);
            in = new PushbackInputStream(source, BUFFER);
            buf = new byte[BUFFER];
        }
    }

    /** The JDK looks for a further gzip member only if bytes are available at once, which a network does not promise. */
    private static final class NeverDry extends FilterInputStream {
        NeverDry(InputStream source) {
            super(source);
        }

        @Override
        public int available() {
            return 1;
        }
    }
}
