package dev.tideline.extractor.biccfiles;

import dev.tideline.core.Problem;
import dev.tideline.extractor.biccfiles.Inventory.DataFile;
import dev.tideline.extractor.fusion.RunName;
import dev.tideline.extractor.scan.Content;
import dev.tideline.storage.StoredObject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One store's share of one manifest.
 *
 * @param id made from the store's lines, so the same under any name or line ending
 * @param files those that are there, in the manifest's order
 * @param times Fusion's, in rising order; empty if no name has one
 * @param flaw why it cannot be taken as it is
 */
record Drop(
        String id,
        StoredObject manifest,
        List<Part> files,
        List<Instant> times,
        @Nullable Problem flaw) {

    /** A broken one of unknown age comes first, since it may be the oldest. */
    static final Comparator<Drop> OLDEST_FIRST = Comparator.<Drop, Instant>comparing(
                    drop -> (drop.flaw != null && drop.times.isEmpty()) ? Instant.MIN : drop.start())
            .thenComparing(drop -> RunName.of(drop.manifest.key()).content() == Content.KEYS)
            .thenComparing(drop -> drop.manifest.modified())
            .thenComparing(drop -> drop.manifest.key());

    record Part(DataFile file, String md5) {}

    Instant start() {
        return times.isEmpty() ? manifest.modified() : times.get(0);
    }

    Instant end() {
        return times.isEmpty() ? manifest.modified() : times.get(times.size() - 1);
    }

    Stream<String> fileIds() {
        return files.stream().map(part -> part.file().id());
    }

    boolean isAfter(Drop other) {
        return (times.isEmpty() || other.times.isEmpty())
                ? manifest.modified().isAfter(other.manifest.modified())
                : start().isAfter(other.start());
    }

    /** The same drop with only these of its files, and their times. */
    Drop only(List<Part> some) {
        List<Instant> own = some.stream()
                .flatMap(part -> Stream.ofNullable(part.file().parts().time()))
                .sorted()
                .toList();
        return new Drop(id, manifest, some, own.isEmpty() ? times : own, flaw);
    }
}
