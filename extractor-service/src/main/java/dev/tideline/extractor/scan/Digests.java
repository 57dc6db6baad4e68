package dev.tideline.extractor.scan;

import dev.tideline.core.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Checksums of files, and short names for contents. */
public final class Digests {
    private Digests() {}

    /** The same for equal values, and for no others. */
    public static String of(Object... values) {
        return HexFormat.of().formatHex(named("SHA-256").digest(Json.bytes(values)), 0, 12);
    }

    /** Reads and closes the stream. */
    public static String md5Of(InputStream stream) {
        try (var in = new DigestInputStream(stream, md5())) {
            Fork.drain(in);
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static MessageDigest md5() {
        return named("MD5");
    }

    private static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
