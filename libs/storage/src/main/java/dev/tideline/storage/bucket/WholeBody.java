package dev.tideline.storage.bucket;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A download that fails if it ends early, which the JDK's connection would let pass as a shorter file. */
final class WholeBody extends InputStream {
    private final InputStream body;
    private final BucketFailures failures;
    private long remaining;

    WholeBody(InputStream body, @Nullable Long length, BucketFailures failures) {
        this.body = body;
        this.failures = failures;
        this.remaining = length == null ? 0 : length;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        try {
            int count = body.read(buffer, offset, length);
            if (count < 0 && remaining > 0) {
                throw new IOException("A download ended " + remaining + " bytes early.");
            }
            remaining -= Math.max(count, 0);
            return count;
        } catch (IOException e) {
            throw failures.unreachable(e);
        }
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
