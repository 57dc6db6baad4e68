package dev.tideline.simulator.extract;

/** What a file holds. The first two names also appear in the names of manifests and status files. */
public enum Content {
    DATA(".csv"),
    PRIMARY_KEYS(".pecsv"),
    METADATA(".mdcsv"),
    STATUS(".JSON"),
    MANIFEST(".MF");

    final String extension;

    Content(String extension) {
        this.extension = extension;
    }

    public boolean holdsRows() {
        return this == DATA || this == PRIMARY_KEYS;
    }
}
