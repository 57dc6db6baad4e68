package dev.tideline.simulator.extract;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/**
 * A file that an extract wrote.
 *
 * @param store empty for a manifest or status file
 * @param md5 of the stored bytes, in lower-case hex
 * @param path where the bytes lie until the simulator is closed
 */
public record ProducedFile(
        String name,
        Content content,
        String store,
        long requestId,
        long rows,
        long size,
        String md5,
        Instant writtenAt,
        Path path) {
    public byte[] bytes() {
        try {
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
