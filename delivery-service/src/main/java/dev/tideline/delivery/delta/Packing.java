package dev.tideline.delivery.delta;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Decides which rows share a file. A changed row stays among its neighbours and new rows go to the end, so files keep
 * their ranges of keys, and a change to recent rows rewrites little.
 *
 * @param capacity the rows in a file of the wanted size
 */
record Packing(long capacity) {
    /** With more than this, a merge folds them together. */
    static final int MOST_SMALL_FILES = 4;

    /** A file of this size is rewritten in a fraction of a second, yet a large table has only hundreds. */
    private static final long BYTES = 32L << 20;

    private static final long CELLS = 8_000_000;

    static Packing of(long rows, long bytes, int columns) {
        long byBytes = (long) ((double) BYTES * rows / Math.max(1, bytes));
        return new Packing(Math.max(1, Math.min(byBytes, CELLS / columns)));
    }

    boolean isSmall(long rows) {
        return rows * 2 < capacity;
    }

    /** A stored file as one piece, or as several if it is far too large, as another engine's OPTIMIZE leaves it. */
    List<Piece> cut(Path file, long rows) {
        long pieces = Math.max(1, rows / capacity);
        return LongStream.range(0, pieces)
                .mapToObj(piece -> new Piece(
                        file,
                        true,
                        rows * piece / pieces,
                        piece + 1 == pieces ? Long.MAX_VALUE : rows * (piece + 1) / pieces,
                        rows / pieces))
                .toList();
    }

    /** Each list becomes a file. Small pieces are joined in their order, and the others stay alone. */
    List<List<Piece>> pack(List<Piece> pieces) {
        List<List<Piece>> files = new ArrayList<>();
        List<Piece> open = new ArrayList<>();
        long rows = 0;
        for (Piece piece : pieces) {
            if (!isSmall(piece.rows())) {
                files.add(List.of(piece));
                continue;
            }
            if (open.isEmpty() || rows + piece.rows() > capacity) {
                open = new ArrayList<>();
                files.add(open);
                rows = 0;
            }
            open.add(piece);
            rows += piece.rows();
        }
        return files;
    }
}
