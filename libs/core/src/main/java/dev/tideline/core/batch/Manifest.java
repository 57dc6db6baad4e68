package dev.tideline.core.batch;

import dev.tideline.core.Word;
import dev.tideline.core.config.ColumnType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One extract of one table. Writing it, last and create-only, adds the batch to the table's log.
 *
 * @param predecessor absent for the batch that starts the log
 * @param late whether a later extract is already in the log: this one must overwrite nothing newer
 * @param columns what the source knows of its columns, in lower case; a CSV header may lack some and have others
 * @param key the source's key, if it knows one; the table's own definition overrides this, the watermark and the types
 * @param rows data rows counted in the files
 * @param countConfirmed whether the source reported the same count; otherwise only checksums vouch
 * @param highWatermark the greatest watermark in the log so far
 * @param resume where the next increment must start
 * @param origin what the source calls this extract: a request id, or the digest of Fusion's manifest
 */
public record Manifest(
        int version,
        String table,
        String object,
        BatchRef batch,
        @Nullable BatchRef predecessor,
        Kind kind,
        boolean late,
        List<Column> columns,
        List<String> key,
        @Nullable String watermark,
        List<BatchFile> files,
        long rows,
        boolean countConfirmed,
        @Nullable String highWatermark,
        @Nullable String resume,
        Instant startedAt,
        Instant endedAt,
        String origin) {
    public static final int VERSION = 1;

    public Manifest {
        Versions.require("batch manifest", version, VERSION);
    }

    public enum Kind implements Word {
        FULL,
        CHANGES,
        /** Every live key, and nothing else. */
        KEYS
    }

    public record Column(String name, ColumnType type) {}

    /** Its rows, unless they are only keys. */
    public long dataRows() {
        return kind == Kind.KEYS ? 0 : rows;
    }

    /** Whether a destination can be built from this batch on, without any before it. */
    public boolean standsAlone() {
        return kind == Kind.FULL || predecessor == null;
    }
}
