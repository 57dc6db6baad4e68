package dev.tideline.extractor.bicc;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.extractor.fusion.FusionManifest;
import dev.tideline.extractor.pod.Ucm;
import dev.tideline.extractor.scan.Download;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Files in UCM. One search for the newest documents finds a request's manifest and status file under any name. */
final class UcmShelf implements Shelf {
    private static final int FIRST_PAGE = 20;
    private static final int PAGE = 200;

    /** Document ids start again when a pod is refreshed, so one that was seen is not relied on for long. */
    private static final Duration LEVEL_KEPT = Duration.ofSeconds(5);

    private final Ucm ucm;
    private final Clock clock;
    private volatile Level level = new Level(0, Instant.MIN);

    private record Level(long order, Instant expires) {}

    UcmShelf(Ucm ucm, Clock clock) {
        this.ucm = ucm;
        this.clock = clock;
    }

    @Override
    public long level() {
        if (clock.instant().isAfter(level.expires())) {
            page(0, 1);
        }
        return level.order();
    }

    @Override
    public List<Entry> since(long order, List<String> likelyPrefixes, Predicate<List<Entry>> enough) {
        var found = new TreeSet<>(Comparator.comparingLong(Entry::order).reversed());
        int skip = 0;
        while (true) {
            Ucm.Page page = page(skip, skip == 0 ? FIRST_PAGE : PAGE);
            List<Entry> entries = page.documents().stream()
                    .filter(document -> document.id() >= order)
                    .map(document -> new Entry(Long.toString(document.id()), document.name(), document.id()))
                    .toList();
            found.addAll(entries);
            skip += page.documents().size();
            if (entries.isEmpty() || skip >= page.total() || enough.test(List.copyOf(found))) {
                return List.copyOf(found);
            }
        }
    }

    @Override
    public Download open(Entry entry) {
        return ucm.open(entry.id(), entry.name());
    }

    @Override
    public Download open(FusionManifest.Line line) {
        if (line.documentId() == null) {
            throw new Failure(
                    ErrorCode.SOURCE_REFUSED,
                    "The manifest gives no document id for " + line.name() + ". Does the pod write to a bucket?");
        }
        return ucm.open(line.documentId(), line.name());
    }

    @Override
    public void check() {
        page(0, 1);
    }

    @Override
    public void close() {}

    private Ucm.Page page(int skip, int count) {
        Ucm.Page page = ucm.newest(skip, count);
        if (skip == 0) {
            long newest =
                    page.documents().stream().mapToLong(Ucm.Document::id).max().orElse(0);
            level = new Level(newest + 1, clock.instant().plus(LEVEL_KEPT));
        }
        return page;
    }
}
