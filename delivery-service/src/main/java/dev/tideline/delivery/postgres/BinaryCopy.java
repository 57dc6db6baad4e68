package dev.tideline.delivery.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteConverter;

/** PostgreSQL's binary COPY format, which spares the server all parsing. */
final class BinaryCopy {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xFF, '\r', '\n', 0};
    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long EPOCH_MICROSECOND = TimeUnit.DAYS.toMicros(EPOCH_DAY);
    private static final char JSONB_VERSION = 1;
    private static final int LONG_DIGITS = 18;
    private static final long[] TENS = {1, 10, 100, 1000};
    private static final short NEGATIVE = 0x4000;

    private final OutputStream out;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    private final short[] digits = new short[5];

    BinaryCopy(OutputStream out) {
        this.out = out;
        int flags = 0;
        int extensionLength = 0;
        buffer.put(SIGNATURE).putInt(flags).putInt(extensionLength);
    }

    void beginRow(int fields) throws IOException {
        room(Short.BYTES).putShort((short) fields);
    }

    void absent() throws IOException {
        room(Integer.BYTES).putInt(-1);
    }

    void bool(boolean value) throws IOException {
        field(1).put((byte) (value ? 1 : 0));
    }

    void bigint(long value) throws IOException {
        field(Long.BYTES).putLong(value);
    }

    void date(long epochDay) throws IOException {
        field(Integer.BYTES).putInt((int) (epochDay - EPOCH_DAY));
    }

    void timestamp(long epochMicroseconds) throws IOException {
        bigint(epochMicroseconds - EPOCH_MICROSECOND);
    }

    void numeric(BigDecimal value) throws IOException {
        int scale = value.scale();
        int padding = -scale & 3;
        if (scale >= 0 && value.precision() + padding <= LONG_DIGITS) {
            smallNumeric(value.scaleByPowerOfTen(scale).longValue() * TENS[padding], (scale + padding) / 4, scale);
        } else {
            bytes(ByteConverter.numeric(scale < 0 ? value.setScale(0) : value));
        }
    }

    /** Digits in base 10,000, without the BigInteger arithmetic that the driver spends on every amount. */
    private void smallNumeric(long unscaled, int fractionDigits, int scale) throws IOException {
        int count = 0;
        for (long rest = Math.abs(unscaled); rest != 0; rest /= 10_000) {
            digits[count++] = (short) (rest % 10_000);
        }
        field(Short.BYTES * (4 + count))
                .putShort((short) count)
                .putShort((short) (count - fractionDigits - 1))
                .putShort(unscaled < 0 ? NEGATIVE : 0)
                .putShort((short) scale);
        while (count > 0) {
            buffer.putShort(digits[--count]);
        }
    }

    /** An empty object is stored as NULL. */
    void json(@Nullable JsonNode object) throws IOException {
        if (object == null || object.isEmpty()) {
            absent();
        } else {
            bytes((JSONB_VERSION + object.toString()).getBytes(StandardCharsets.UTF_8));
        }
    }

    void finish() throws IOException {
        beginRow(-1);
        flush();
    }

    private void bytes(byte[] value) throws IOException {
        bytes(value, 0, value.length);
    }

    void bytes(byte[] source, int start, int length) throws IOException {
        if (length + Integer.BYTES <= buffer.capacity()) {
            field(length).put(source, start, length);
        } else {
            room(Integer.BYTES).putInt(length);
            flush();
            out.write(source, start, length);
        }
    }

    private ByteBuffer field(int length) throws IOException {
        return room(Integer.BYTES + length).putInt(length);
    }

    private ByteBuffer room(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            flush();
        }
        return buffer;
    }

    @SuppressWarnings("ByteBufferBackingArray") // It was allocated here, on the heap.
    private void flush() throws IOException {
        out.write(buffer.array(), 0, buffer.position());
        buffer.clear();
    }
}
