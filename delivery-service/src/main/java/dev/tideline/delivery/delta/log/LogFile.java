package dev.tideline.delivery.delta.log;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file in {@code _delta_log} that belongs to one version.
 *
 * @param suffix what follows the version in its name
 */
public record LogFile(String name, long version, String suffix, Instant modified) {
    public static final String FOLDER = "_delta_log/";

    // Hadoop keeps a checksum beside each file in a directory, under the file's name with a dot in front.
    private static final Pattern NAME = Pattern.compile(FOLDER + "\\.?0(\\d{19})(\\.[^/]+)");
    private static final Pattern PART = Pattern.compile("\\.checkpoint\\.\\d{10}\\.(\\d{10})\\.parquet");
    private static final Pattern V2_CHECKPOINT = Pattern.compile("\\.checkpoint\\.[-0-9a-f]{36}\\.(json|parquet)");
    private static final String COMMIT = ".json";
    private static final String CHECKPOINT = ".checkpoint.parquet";

    static Optional<LogFile> parse(String name, Instant modified) {
        Matcher parts = NAME.matcher(name);
        return parts.matches()
                ? Optional.of(new LogFile(name, Long.parseLong(parts.group(1)), parts.group(2), modified))
                : Optional.empty();
    }

    static String commitName(long version) {
        return stem(version) + COMMIT;
    }

    static String checkpointName(long version) {
        return stem(version) + CHECKPOINT;
    }

    boolean isCommit() {
        return suffix.equals(COMMIT);
    }

    boolean isV2Checkpoint() {
        return V2_CHECKPOINT.matcher(suffix).matches();
    }

    /** How many files the checkpoint has that this one is part of, or 0. */
    long checkpointParts() {
        Matcher part = PART.matcher(suffix);
        if (part.matches()) {
            return Long.parseLong(part.group(1));
        }
        return suffix.equals(CHECKPOINT) ? 1 : 0;
    }

    private static String stem(long version) {
        return FOLDER + String.format(Locale.ROOT, "%020d", version);
    }
}
