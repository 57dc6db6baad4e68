package dev.tideline.core.batch;

/**
 * What a table destination did with a batch's rows.
 *
 * @param duplicates rows that lost to a newer version of their key
 * @param deleteMarkers rows that the source itself flagged as deleted
 * @param deleted stored rows that were deleted, by a marker or by their absence
 * @param rescued rows with a value that was stored rounded
 */
public record RowCounts(
        long inserted, long updated, long unchanged, long duplicates, long deleteMarkers, long deleted, long rescued) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0, 0, 0, 0, 0);

    /** Must equal the rows landed. */
    public long accountedFor() {
        return inserted + updated + unchanged + duplicates + deleteMarkers;
    }

    public RowCounts plus(RowCounts other) {
        return new RowCounts(
                inserted + other.inserted,
                updated + other.updated,
                unchanged + other.unchanged,
                duplicates + other.duplicates,
                deleteMarkers + other.deleteMarkers,
                deleted + other.deleted,
                rescued + other.rescued);
    }
}
