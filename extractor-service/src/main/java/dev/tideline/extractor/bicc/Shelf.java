package dev.tideline.extractor.bicc;

import dev.tideline.extractor.fusion.FusionManifest;
import dev.tideline.extractor.scan.Download;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Where a pod leaves the files of its extracts: UCM or a bucket. */
interface Shelf extends AutoCloseable {
    /**
     * @param id what fetches it
     * @param order rises with time
     */
    record Entry(String id, String name, long order) {}

    /**
     * What was there before a request.
     *
     * @param order no file of the request has a lower one
     * @param manifests digests of earlier manifests that the order alone may not rule out
     */
    record Floor(long order, List<String> manifests) {
        static final Floor NONE = new Floor(0, List.of());

        Floor and(Floor other) {
            return new Floor(
                    Math.max(order, other.order),
                    Stream.concat(manifests.stream(), other.manifests.stream()).toList());
        }
    }

    /** An order that no later file falls below. */
    long level();

    /**
     * The files from that order on, newest first. It may stop as soon as it has enough.
     *
     * @param likelyPrefixes how the wanted names most likely begin
     */
    List<Entry> since(long order, List<String> likelyPrefixes, Predicate<List<Entry>> enough);

    Download open(Entry entry);

    Download open(FusionManifest.Line line);

    /** Fails unless the files can be listed. */
    void check();

    @Override
    void close();
}
