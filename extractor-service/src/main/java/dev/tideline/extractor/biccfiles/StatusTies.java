package dev.tideline.extractor.biccfiles;

import dev.tideline.extractor.biccfiles.Inventory.DataFile;
import dev.tideline.extractor.biccfiles.Inventory.Status;
import dev.tideline.extractor.fusion.RunName;
import dev.tideline.extractor.fusion.StoreStatus;
import dev.tideline.extractor.scan.Content;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds Fusion's account of a drop: by the request that both names give, or else by time. */
final class StatusTies {
    private static final Duration UPLOAD = Duration.ofMinutes(15);

    /** Shorter, since tying a failure to the wrong files would throw good ones away. */
    private static final Duration UPLOAD_AFTER_FAILURE = Duration.ofMinutes(1);

    private final StoreView view;
    private final DropLander lander;
    private final Map<Status, List<DataFile>> firstFiles = new HashMap<>();

    StatusTies(StoreView view, DropLander lander) {
        this.view = view;
        this.lander = lander;
    }

    Optional<StoreStatus> of(Drop drop, Content content) {
        String request = RunName.of(drop.manifest().key()).request();
        return view.statuses().stream()
                .filter(status -> contentOf(status) == content)
                .filter(status -> (request != null && status.run().request() != null)
                        ? request.equals(status.run().request())
                        : wrote(status, drop))
                .map(Status::entry)
                .max(Comparator.comparing(entry -> Objects.requireNonNullElse(entry.runDate(), Instant.MIN)));
    }

    boolean isLeftByFailure(DataFile file) {
        return view.statuses().stream()
                .anyMatch(status ->
                        status.entry().failed() && isInTime(status.entry(), file) && holdsContentOf(status, file));
    }

    /** An extract wrote the first file of its store and content that appeared after it began. */
    private boolean wrote(Status status, Drop drop) {
        return drop.files().stream()
                .map(Drop.Part::file)
                .anyMatch(file -> isInTime(status.entry(), file)
                        && firstFiles
                                .computeIfAbsent(status, this::firstFilesOf)
                                .contains(file));
    }

    private List<DataFile> firstFilesOf(Status status) {
        Map<Long, List<DataFile>> bySecond = view.files().stream()
                .filter(file -> isInTime(status.entry(), file))
                .collect(Collectors.groupingBy(
                        file -> Objects.requireNonNull(file.parts().time()).getEpochSecond(),
                        TreeMap::new,
                        Collectors.toList()));
        return bySecond.values().stream()
                .map(files -> files.stream()
                        .filter(file -> holdsContentOf(status, file))
                        .toList())
                .filter(files -> !files.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private boolean holdsContentOf(Status status, DataFile file) {
        return lander.contentOf(file, contentOf(status)) == contentOf(status);
    }

    private static Content contentOf(Status status) {
        return Objects.requireNonNullElse(status.run().content(), Content.ROWS);
    }

    private static boolean isInTime(StoreStatus entry, DataFile file) {
        Instant time = file.parts().time();
        Instant start = entry.runDate();
        return time != null
                && start != null
                && !(entry.failed() && wroteNothing(entry))
                && !time.isBefore(start.truncatedTo(ChronoUnit.SECONDS))
                && !time.isAfter(start.plus(entry.took()).plus(entry.failed() ? UPLOAD_AFTER_FAILURE : UPLOAD));
    }

    private static boolean wroteNothing(StoreStatus entry) {
        return Objects.requireNonNullElse(entry.files(), Objects.requireNonNullElse(entry.rows(), 0L)) == 0;
    }
}
