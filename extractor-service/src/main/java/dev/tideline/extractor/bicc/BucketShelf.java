package dev.tideline.extractor.bicc;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.extractor.fusion.FileName;
import dev.tideline.extractor.fusion.FusionManifest;
import dev.tideline.extractor.scan.Download;
import dev.tideline.storage.ReadableStore;
import dev.tideline.storage.StoredObject;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Files in an OCI bucket. It is listed whole only when the names are not the likely ones. */
record BucketShelf(ReadableStore bucket, Clock clock) implements Shelf {
    private static final Duration CLOCKS_DIFFER_BY = Duration.ofMinutes(15);

    @Override
    public long level() {
        return clock.instant().minus(CLOCKS_DIFFER_BY).getEpochSecond();
    }

    @Override
    public List<Entry> since(long order, List<String> likelyPrefixes, Predicate<List<Entry>> enough) {
        List<Entry> likely = list(order, likelyPrefixes);
        return enough.test(likely) ? likely : list(order, List.of(""));
    }

    @Override
    public Download open(Entry entry) {
        return open(entry.id());
    }

    @Override
    public Download open(FusionManifest.Line line) {
        return open(line.name());
    }

    @Override
    public void check() {
        bucket.list("MANIFEST").limit(1).forEach(object -> {});
    }

    @Override
    public void close() {
        bucket.close();
    }

    private Download open(String key) {
        return new Download(
                FileName.lastPart(key),
                bucket.open(key)
                        .orElseThrow(
                                () -> new Failure(ErrorCode.FILE_MISSING, "The bucket does not have " + key + ".")));
    }

    private List<Entry> list(long order, List<String> prefixes) {
        return prefixes.stream()
                .flatMap(bucket::list)
                .filter(object -> object.modified().getEpochSecond() >= order)
                .sorted(Comparator.comparing(StoredObject::modified)
                        .thenComparing(StoredObject::key)
                        .reversed())
                .map(object -> new Entry(
                        object.key(),
                        FileName.lastPart(object.key()),
                        object.modified().getEpochSecond()))
                .toList();
    }
}
