package dev.tideline.extractor.biccfiles;

import dev.tideline.extractor.biccfiles.Inventory.Status;
import dev.tideline.extractor.fusion.RunName;
import dev.tideline.extractor.fusion.StoreStatus;
import dev.tideline.extractor.scan.Content;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds Fusion's account of a drop: by the request that both names give, or else by time. */
final class StatusTies {
    private static final Duration UPLOAD = Duration.ofMinutes(15);

    /** Shorter, since tying a failure to the wrong files would throw good ones away. */
    private static final Duration UPLOAD_AFTER_FAILURE = Duration.ofMinutes(1);

    private final List<Status> statuses;
    private final TreeSet<Instant> fileTimes;

    StatusTies(StoreView view) {
        statuses = view.statuses();
        fileTimes = view.files().stream()
                .flatMap(file -> Stream.ofNullable(file.parts().time()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Optional<StoreStatus> of(Drop drop, Content content) {
        RunName manifest = RunName.of(drop.manifest().key());
        return statuses.stream()
                .filter(status -> manifest.allows(content)
                        && Objects.requireNonNullElse(status.run().content(), Content.ROWS) == content)
                .filter(status -> (manifest.request() != null && status.run().request() != null)
                        ? manifest.request().equals(status.run().request())
                        : wrote(status.entry(), drop))
                .map(Status::entry)
                .max(Comparator.comparing(entry -> Objects.requireNonNullElse(entry.runDate(), Instant.MIN)));
    }

    /** An extract wrote the first file of its store that appeared after it began. */
    private boolean wrote(StoreStatus entry, Drop drop) {
        if (entry.runDate() == null || (entry.failed() && wroteNothing(entry))) {
            return false;
        }
        Instant first = fileTimes.ceiling(entry.runDate().truncatedTo(ChronoUnit.SECONDS));
        Instant latest = entry.runDate().plus(entry.took()).plus(entry.failed() ? UPLOAD_AFTER_FAILURE : UPLOAD);
        return first != null
                && !first.isAfter(latest)
                && drop.times().stream().anyMatch(time -> time.getEpochSecond() == first.getEpochSecond());
    }

    private static boolean wroteNothing(StoreStatus entry) {
        return Objects.requireNonNullElse(entry.files(), Objects.requireNonNullElse(entry.rows(), 0L)) == 0;
    }
}
