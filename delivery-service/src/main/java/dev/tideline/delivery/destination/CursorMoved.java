package dev.tideline.delivery.destination;

/** Another worker wrote the table first. Nothing was changed. */
public final class CursorMoved extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CursorMoved(String table) {
        super("The cursor of " + table + " moved.");
    }
}
