package dev.tideline.extractor.scan;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** The file name in a gzip's header (RFC 1952), which the JDK's reader skips. */
final class GzipName {
    private static final int FIXED_LENGTH = 10;
    private static final int FLAGS = 3;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int LONGEST_NAME = 4_096;

    private GzipName() {}

    /** Empty if there is none. The stream stays where it was. */
    static String peek(InputStream gzip) throws IOException {
        gzip.mark(1 << 17);
        byte[] header = gzip.readNBytes(FIXED_LENGTH);
        String name = "";
        if (header.length == FIXED_LENGTH && (header[FLAGS] & HAS_NAME) != 0) {
            if ((header[FLAGS] & HAS_EXTRA) != 0) {
                gzip.skipNBytes(gzip.read() | (gzip.read() << 8));
            }
            name = new String(gzip.readNBytes(LONGEST_NAME), StandardCharsets.ISO_8859_1).split("\0", 2)[0];
        }
        gzip.reset();
        return name;
    }
}
