package dev.tideline.delivery.delta;

import dev.tideline.delivery.delta.log.Action.RemoveFile;
import dev.tideline.delivery.delta.log.Listing;
import dev.tideline.delivery.delta.log.LogFile;
import dev.tideline.delivery.delta.log.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds what no reader needs any more. */
final class Cleanup {
    /** How long a writer may take between placing a file and committing it. */
    static final Duration LONGEST_WRITE = Duration.ofDays(1);

    private Cleanup() {}

    /** In the order in which to delete: a log that has lost only its oldest entries is still whole. */
    static List<String> expired(Listing listing, Snapshot snapshot, Mark mark, Duration retention, Instant now) {
        Instant retained = now.minus(retention);
        Instant settled = Collections.min(List.of(retained, now.minus(LONGEST_WRITE)));
        Stream<String> files = listing.files().entrySet().stream()
                .filter(file -> {
                    String name = file.getKey();
                    RemoveFile removal = snapshot.removed().get(name);
                    if (removal != null) {
                        Long removedAt = removal.deletionTimestamp();
                        return removedAt != null && removedAt < retained.toEpochMilli();
                    }
                    boolean inUse = snapshot.files().containsKey(name) || name.equals(mark.awaitedKeys());
                    return !inUse
                            && FileNames.isOwn(name)
                            && file.getValue().modified().isBefore(settled);
                })
                .map(Map.Entry::getKey);
        long firstKept =
                listing.checkpointBy(settled).map(Listing.Checkpoint::version).orElse(0L);
        Stream<String> log = listing.log().stream()
                .filter(file -> file.version() < firstKept)
                .map(LogFile::name);
        return Stream.concat(files, log).toList();
    }
}
