package dev.tideline.extractor.fusion;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Manifests and status files, which are read whole. */
public final class SmallFile {
    private static final int LARGEST = 16 << 20;

    private SmallFile() {}

    /** Reads and closes the stream. */
    public static byte[] read(String name, InputStream stream) {
        try (stream) {
            byte[] bytes = stream.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw new Failure(
                        ErrorCode.SOURCE_REFUSED, name + " is larger than 16 MB, so Tideline does not read it.");
            }
            return bytes;
        } catch (IOException e) {
            throw new Failure(ErrorCode.SOURCE_UNREACHABLE, "Reading " + name + " failed: " + e.getMessage(), e);
        }
    }

    static String text(byte[] bytes) {
        try (var in = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            String charset = Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8");
            return new String(in.readAllBytes(), charset);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
