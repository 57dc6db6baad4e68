package dev.tideline.core.batch;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** Names one batch of a table's log. The random id tells it from another log's batch of the same number. */
public record BatchRef(long number, String id) {
    public static BatchRef fresh(long number) {
        return new BatchRef(number, HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits()));
    }

    /** The batch's folder name, which sorts in log order. */
    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%08d-%s", number, id);
    }

    /** The inverse of {@link #toString}. */
    public static Optional<BatchRef> parse(String folder) {
        if (!folder.matches("\\d{8,18}-[0-9a-f]{16}")) {
            return Optional.empty();
        }
        int dash = folder.indexOf('-');
        return Optional.of(new BatchRef(Long.parseLong(folder.substring(0, dash)), folder.substring(dash + 1)));
    }
}
