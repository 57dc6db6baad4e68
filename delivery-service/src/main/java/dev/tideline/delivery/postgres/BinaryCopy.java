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

    private final OutputStream out;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);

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
        bytes(ByteConverter.numeric(value.scale() < 0 ? value.setScale(0) : value));
    }

    void text(String value) throws IOException {
        bytes(value.getBytes(StandardCharsets.UTF_8));
    }

    /** An empty object is stored as NULL. */
    void json(@Nullable JsonNode object) throws IOException {
        if (object == null || object.isEmpty()) {
            absent();
        } else {
            text(JSONB_VERSION + object.toString());
        }
    }

    void finish() throws IOException {
        beginRow(-1);
        flush();
    }

    private void bytes(byte[] value) throws IOException {
        if (value.length + Integer.BYTES <= buffer.capacity()) {
            field(value.length).put(value);
        } else {
            room(Integer.BYTES).putInt(value.length);
            flush();
            out.write(value);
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
