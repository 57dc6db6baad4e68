package dev.tideline.delivery.delta.log;

import dev.tideline.storage.StoredObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table's folder at one moment.
 *
 * @param log oldest first
 * @param files everything else, by name
 */
public record Listing(List<LogFile> log, Map<String, StoredObject> files) {
    /** A checkpoint with all its parts. */
    public record Checkpoint(long version, List<LogFile> parts) {}

    static Listing of(String prefix, Stream<StoredObject> objects) {
        List<LogFile> log = new ArrayList<>();
        Map<String, StoredObject> files = new HashMap<>();
        objects.forEach(object -> {
            String name = object.key().substring(prefix.length());
            LogFile.parse(name, object.modified()).ifPresentOrElse(log::add, () -> files.put(name, object));
        });
        log.sort(Comparator.comparingLong(LogFile::version));
        return new Listing(log, files);
    }

    /** -1 if there is no log. */
    public long latestVersion() {
        return log.stream()
                .filter(file -> file.isCommit() || file.checkpointParts() > 0)
                .mapToLong(LogFile::version)
                .max()
                .orElse(-1);
    }

    /** Whether every commit after that version is still there. */
    public boolean hasCommitsAfter(long version) {
        return log.stream()
                        .filter(file -> file.isCommit() && file.version() > version)
                        .count()
                == latestVersion() - version;
    }

    /** The newest whole checkpoint that was written by then. */
    public Optional<Checkpoint> checkpointBy(Instant time) {
        return log.stream()
                .filter(file -> file.checkpointParts() > 0 && !file.modified().isAfter(time))
                .collect(Collectors.groupingBy(file -> List.of(file.version(), file.checkpointParts())))
                .values()
                .stream()
                .filter(parts -> parts.size() == parts.get(0).checkpointParts())
                .map(parts -> new Checkpoint(parts.get(0).version(), parts))
                .max(Comparator.comparingLong(Checkpoint::version));
    }

    public Optional<Checkpoint> latestCheckpoint() {
        return checkpointBy(Instant.MAX);
    }
}
