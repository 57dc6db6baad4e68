package dev.tideline.delivery.decode;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Finds the fields of each CSV record where they lie in the buffer. Nearly all of them pass on as the bytes they are,
 * so no string is made unless it is asked for.
 */
final class CsvReader {
    static final int LONGEST_RECORD = 16 << 20;

    private static final int INCOMPLETE = -1;

    private final String file;
    private final InputStream in;
    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
    private byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private boolean drained;

    /** Field i lies between {@code bounds[i]} and {@code bounds[i + 1] - 1}, with its quotes. */
    private int[] bounds = new int[64];

    private int fields;
    private boolean strayQuote;
    private long row = -1;

    CsvReader(String file, InputStream in) throws IOException {
        this.file = file;
        this.in = in;
        fill();
        if (limit >= 3 && buffer[0] == (byte) 0xEF && buffer[1] == (byte) 0xBB && buffer[2] == (byte) 0xBF) {
            position = 3;
        }
    }

    /** Moves to the next record, past any blank lines. */
    boolean next() throws IOException {
        row++;
        while (true) {
            while (position < limit && (buffer[position] == '\n' || buffer[position] == '\r')) {
                position++;
            }
            if (position == limit && drained) {
                return false;
            }
            int end = scanRecord();
            if (end != INCOMPLETE) {
                position = end;
                return true;
            }
            fill();
        }
    }

    /** Says that the current record, the file's first, is a row and no header. */
    void hasNoHeader() {
        row++;
    }

    private int scanRecord() {
        fields = 0;
        strayQuote = false;
        int at = position;
        while (true) {
            if (fields + 1 == bounds.length) {
                bounds = Arrays.copyOf(bounds, bounds.length * 2);
            }
            bounds[fields++] = at;
            at = at < limit && buffer[at] == '"' ? scanQuoted(at) : scanBare(at);
            if (at == INCOMPLETE) {
                return INCOMPLETE;
            }
            if (at == limit || buffer[at] != ',') {
                bounds[fields] = at + 1;
                return at;
            }
            at++;
        }
    }

    private int scanBare(int start) {
        byte[] bytes = buffer;
        int stop = limit;
        boolean ascii = true;
        int at = start;
        for (; at < stop; at++) {
            byte b = bytes[at];
            if (b <= ',') {
                if (b == ',' || b == '\n' || b == '\r') {
                    break;
                }
                ascii &= b >= 0;
                strayQuote |= b == '"';
            }
        }
        return at == stop && !drained ? INCOMPLETE : checked(start, at, ascii);
    }

    private int scanQuoted(int start) {
        byte[] bytes = buffer;
        int stop = limit;
        int bits = 0;
        int at = start + 1;
        while (true) {
            while (at < stop && bytes[at] != '"') {
                bits |= bytes[at++];
            }
            if (at + 1 >= stop && !drained) {
                return INCOMPLETE;
            }
            if (at >= stop) {
                throw malformed("a quote is never closed");
            }
            at++;
            if (at == stop || bytes[at] == ',' || bytes[at] == '\n' || bytes[at] == '\r') {
                return checked(start, at, bits >= 0);
            }
            if (bytes[at] != '"') {
                throw malformed("field " + fields + " goes on after its closing quote; fields are separated by commas");
            }
            at++;
        }
    }

    private int checked(int start, int end, boolean ascii) {
        if (!ascii) {
            try {
                utf8.decode(ByteBuffer.wrap(buffer, start, end - start));
            } catch (CharacterCodingException e) {
                throw malformed("field " + fields + " is not UTF-8");
            }
        }
        return end;
    }

    private void fill() throws IOException {
        int kept = limit - position;
        if (kept >= LONGEST_RECORD) {
            throw malformed("it is longer than 16 MiB, or a quote is never closed");
        }
        byte[] target =
                kept > buffer.length / 2 && buffer.length < LONGEST_RECORD ? new byte[buffer.length * 2] : buffer;
        System.arraycopy(buffer, position, target, 0, kept);
        buffer = target;
        position = 0;
        limit = kept + in.readNBytes(buffer, kept, buffer.length - kept);
        drained = limit < buffer.length;
    }

    int fields() {
        return fields;
    }

    byte[] bytes() {
        return buffer;
    }

    /** Where a field begins, at its quote if it has one. */
    int start(int field) {
        return bounds[field];
    }

    int end(int field) {
        return bounds[field + 1] - 1;
    }

    boolean isQuoted(int field) {
        return end(field) > start(field) && buffer[start(field)] == '"';
    }

    /** Whether an unquoted field of this record holds a quote, as in {@code 5" disk}. */
    boolean hasStrayQuote() {
        return strayQuote;
    }

    String text(int field) {
        int length = end(field) - start(field);
        return isQuoted(field)
                ? new String(buffer, start(field) + 1, length - 2, StandardCharsets.UTF_8).replace("\"\"", "\"")
                : new String(buffer, start(field), length, StandardCharsets.UTF_8);
    }

    /** Rows count from 1 after the header, and blank lines do not count. */
    String place() {
        return file + (row == 0 ? ", header" : ", row " + row);
    }

    Failure malformed(String what) {
        return new Failure(ErrorCode.BAD_CSV, place() + ": " + what + ".");
    }
}
