package dev.tideline.simulator.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.simulator.data.SimulatedClock;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The temporary directory that holds the bytes of every file. */
public final class Spool implements Closeable {
    /** Writes a file's bytes and says how many rows they hold. */
    @FunctionalInterface
    interface Body {
        long writeTo(OutputStream out) throws IOException;
    }

    private final Path directory;
    private final SimulatedClock clock;
    private final AtomicLong count = new AtomicLong();

    public Spool(SimulatedClock clock) throws IOException {
        this.directory = Files.createTempDirectory("fusion-simulator");
        this.clock = clock;
    }

    ProducedFile write(String name, Content content, String store, long requestId, Body body) throws IOException {
        Path path = directory.resolve(Long.toString(count.incrementAndGet()));
        MessageDigest md5 = md5();
        long rows;
        try (var out = new BufferedOutputStream(new DigestOutputStream(Files.newOutputStream(path), md5), 1 << 16)) {
            rows = body.writeTo(out);
        }
        return new ProducedFile(
                name,
                content,
                store,
                requestId,
                rows,
                Files.size(path),
                HexFormat.of().formatHex(md5.digest()),
                clock.now(),
                path);
    }

    ProducedFile write(String name, Content content, long requestId, String text) throws IOException {
        return write(name, content, "", requestId, out -> {
            out.write(text.getBytes(UTF_8));
            return 0;
        });
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(directory)) {
            try (Stream<Path> files = Files.list(directory)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(directory);
        }
    }

    private static MessageDigest md5() {
        try {
            return MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
