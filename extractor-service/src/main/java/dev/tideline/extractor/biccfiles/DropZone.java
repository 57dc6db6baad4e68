package dev.tideline.extractor.biccfiles;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.config.SourceConfig;
import dev.tideline.extractor.biccfiles.Inventory.DataFile;
import dev.tideline.extractor.biccfiles.Inventory.Listed;
import dev.tideline.extractor.biccfiles.Inventory.Status;
import dev.tideline.extractor.fusion.FileName;
import dev.tideline.extractor.fusion.FusionManifest;
import dev.tideline.extractor.fusion.RunName;
import dev.tideline.extractor.fusion.SmallFile;
import dev.tideline.extractor.fusion.StoreStatus;
import dev.tideline.extractor.scan.Digests;
import dev.tideline.extractor.scan.Download;
import dev.tideline.storage.ReadableStore;
import dev.tideline.storage.StoredObject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The storage that Fusion writes to. The tables of a run share one listing of it, and an unchanged file is read once. */
final class DropZone implements AutoCloseable {
    /** A storage's times are coarse: a file this young could change again and show the same one. */
    private static final Duration SETTLED = Duration.ofSeconds(3);

    private static final int RUNS_KEPT = 64;

    private final ReadableStore storage;
    private final SourceConfig.FilePatterns patterns;
    private final Clock clock;
    private final Map<StoredObject, FusionManifest> manifests = new ConcurrentHashMap<>();
    private final Map<StoredObject, Map<String, StoreStatus>> statusFiles = new ConcurrentHashMap<>();
    private final Map<StoredObject, String> checksums = new ConcurrentHashMap<>();
    private final Deque<String> runsListedFor = new ArrayDeque<>();
    private @Nullable Inventory latest;
    private Instant listedAt = Instant.MIN;

    DropZone(ReadableStore storage, SourceConfig.FilePatterns patterns, Clock clock) {
        this.storage = storage;
        this.patterns = patterns;
        this.clock = clock;
    }

    /** A listing that began after the run's trigger, and after the given time. */
    synchronized Inventory inventory(String run, Instant after) {
        if (latest == null || !runsListedFor.contains(run) || !listedAt.isAfter(after)) {
            Instant start = clock.instant();
            latest = list();
            listedAt = start;
            runsListedFor.remove(run);
            runsListedFor.add(run);
            if (runsListedFor.size() > RUNS_KEPT) {
                runsListedFor.remove();
            }
        }
        return latest;
    }

    Download open(StoredObject file) {
        return new Download(
                FileName.lastPart(file.key()),
                storage.open(file.key())
                        .orElseThrow(() -> new Failure(ErrorCode.FILE_MISSING, file.key() + " is no longer there.")));
    }

    /** Empty for a file that has vanished. */
    String md5(StoredObject file) {
        return remembered(
                checksums,
                file,
                () -> storage.open(file.key()).map(Digests::md5Of).orElse(""));
    }

    @Override
    public void close() {
        storage.close();
    }

    private Inventory list() {
        Set<StoredObject> objects = storage.list("")
                .filter(object -> !object.key().contains("__MACOSX/")
                        && !FileName.lastPart(object.key()).startsWith("._"))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Stream.of(manifests, statusFiles, checksums)
                .forEach(cache -> cache.keySet().retainAll(objects));
        var found =
                new Inventory(new HashMap<>(), new ArrayList<>(), new HashMap<>(), new ArrayList<>(), new HashMap<>());
        for (StoredObject object : objects) {
            String name = FileName.lastPart(object.key());
            if (patterns.manifest().matcher(name).find()) {
                addManifest(object, found);
            } else if (patterns.status().matcher(name).find()) {
                addStatusFile(object, found);
            } else {
                FileName parts = FileName.of(name);
                add(found.files(), parts.store(), new DataFile(object, parts));
            }
        }
        return found;
    }

    private void addManifest(StoredObject object, Inventory found) {
        FusionManifest manifest = remembered(
                manifests,
                object,
                () -> read(object).map(FusionManifest::parse).orElse(new FusionManifest(List.of(), List.of())));
        var listed = new Listed(object, manifest);
        manifest.lines().stream()
                .map(line -> line.parts().store())
                .distinct()
                .forEach(store -> add(found.manifests(), store, listed));
        if (!manifest.unreadable().isEmpty()) {
            found.damagedManifests().add(listed);
        }
    }

    private void addStatusFile(StoredObject object, Inventory found) {
        RunName run = RunName.of(object.key());
        try {
            remembered(
                            statusFiles,
                            object,
                            () -> read(object)
                                    .map(json -> StoreStatus.parse(object.key(), json))
                                    .orElse(Map.of()))
                    .forEach((store, entry) -> add(found.statuses(), store, new Status(object, run, entry)));
        } catch (Failure failure) {
            if (failure.code() != ErrorCode.FILE_CORRUPT) {
                throw failure;
            }
            found.damagedStatusFiles().add(object);
        }
    }

    private Optional<byte[]> read(StoredObject object) {
        return storage.open(object.key()).map(stream -> SmallFile.read(object.key(), stream));
    }

    private <T> T remembered(Map<StoredObject, T> cache, StoredObject object, Supplier<T> reading) {
        T value = cache.get(object);
        if (value == null) {
            boolean lasting = object.modified().isBefore(clock.instant().minus(SETTLED)) && hasUniqueName(object);
            value = reading.get();
            if (lasting) {
                cache.put(object, value);
            }
        }
        return value;
    }

    /** The next {@code MANIFEST.MF} has the same size, and a copying tool may give it the same time. */
    private static boolean hasUniqueName(StoredObject object) {
        return FileName.timeIn(object.key()).isPresent()
                || RunName.of(object.key()).request() != null;
    }

    private static <T> void add(Map<String, List<T>> index, String store, T value) {
        index.computeIfAbsent(store, key -> new ArrayList<>()).add(value);
    }
}
