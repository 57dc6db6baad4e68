package dev.tideline.simulator.behaviour;

/** Something that goes wrong. See {@link Faults} for how to switch one on. */
public enum Fault {
    /** The store's status is FAILURE, though its request succeeds. */
    FAILED_STORE,
    /** The same, after half of the rows were written; the manifest lists them. */
    FAILED_STORE_WITH_PARTIAL_OUTPUT,
    /** The request ends in ERROR. */
    REQUEST_ERROR,
    /** The store warns of a missing column that it no longer has. Its data is whole. */
    MISSING_COLUMNS,
    /** The status file reports one row more than the files hold. */
    WRONG_ROW_COUNT,
    /** The store ignores its last extract date and sends every row. */
    FROZEN_WATERMARK,
    /** Every third row comes twice, and is counted twice. */
    DUPLICATE_ROWS,
    /** The manifest lists a file that never arrives. The last extract date moves all the same. */
    LOST_FILE,
    /** The request succeeds, but its manifest never arrives. */
    LOST_MANIFEST,
    /** The request stays RUNNING until it is cancelled. */
    HANGING_JOB,
    /** The request is accepted, and the connection closed without a reply. */
    LOST_SUBMIT_REPLY,
    /** One byte of a download of rows or keys is wrong. */
    CORRUPT_DOWNLOAD,
    /** The connection closes halfway through a download of rows or keys. */
    CUT_DOWNLOAD,
    /** HTTP 503. For one store, this and the next two strike its submits and downloads; otherwise any call. */
    UNAVAILABLE,
    /** HTTP 429 with {@code Retry-After}. */
    THROTTLED,
    /** HTTP 200 with the single sign-on page. */
    LOGIN_PAGE,
    /** Saving a job takes 28 seconds, divided by the speed. */
    SLOW_JOB_CREATION,
    /** Deleting a job takes 145 seconds, divided by the speed. */
    SLOW_JOB_DELETION
}
