package dev.tideline.extractor.biccfiles;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import dev.tideline.extractor.biccfiles.Inventory.DataFile;
import dev.tideline.extractor.biccfiles.Inventory.Listed;
import dev.tideline.extractor.biccfiles.Inventory.Status;
import dev.tideline.extractor.fusion.FileName;
import dev.tideline.extractor.fusion.FusionManifest.Line;
import dev.tideline.extractor.fusion.RunName;
import dev.tideline.extractor.scan.Digests;
import dev.tideline.storage.StoredObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a listing holds for one data store: its manifests, matched with their files. */
final class StoreView {
    private final Inventory inventory;
    private final DropZone zone;
    private final String store;
    private final Map<String, Listed> manifests = new LinkedHashMap<>();
    private final Map<FileName, List<DataFile>> filesByParts;

    /**
     * @param time Fusion's, of the latest file that it lists
     * @param own whether it lists this store
     */
    record Overwriter(StoredObject manifest, Instant time, boolean own) {}

    StoreView(Inventory inventory, DropZone zone, String object) {
        this.inventory = inventory;
        this.zone = zone;
        this.store = FileName.storePart(object);
        this.filesByParts = files().stream().collect(Collectors.groupingBy(DataFile::parts));
        inventory.manifestsOf(store).forEach(listed -> manifests.putIfAbsent(idOf(listed), listed));
    }

    List<DataFile> files() {
        return inventory.filesOf(store);
    }

    List<Status> statuses() {
        return inventory.statusesOf(store);
    }

    /** The ids of its drops and of its status entries. */
    Set<String> ids() {
        var ids = new HashSet<>(manifests.keySet());
        statuses().stream().filter(status -> status.entry().failed()).forEach(status -> ids.add(status.id()));
        return ids;
    }

    Set<String> fileIds() {
        return files().stream().map(DataFile::id).collect(Collectors.toSet());
    }

    /** The manifests, of any store, that may have taken another's place. */
    List<Overwriter> overwriters() {
        return inventory
                .fixedNameManifests()
                .map(listed -> {
                    boolean own = lines(listed).findAny().isPresent();
                    Instant time = own
                            ? drop(idOf(listed), listed).end()
                            : listed.manifest().lines().stream()
                                    .flatMap(line ->
                                            Stream.ofNullable(line.parts().time()))
                                    .max(Comparator.naturalOrder())
                                    .orElse(listed.object().modified());
                    return new Overwriter(listed.object(), time, own);
                })
                .toList();
    }

    /** The drops that are still wanted, oldest first. */
    List<Drop> drops(Predicate<String> wanted) {
        Stream<Drop> listed = manifests.entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .map(entry -> drop(entry.getKey(), entry.getValue()));
        Stream<Drop> damaged = inventory.damagedManifests().stream()
                .filter(this::mayHide)
                .map(this::damaged)
                .filter(drop -> wanted.test(drop.id()));
        return Stream.concat(damaged, listed).sorted(Drop.OLDEST_FIRST).toList();
    }

    /** Files that no manifest can be meaning. */
    List<DataFile> unlisted() {
        List<Line> lines = manifests.values().stream().flatMap(this::lines).toList();
        Set<String> named =
                lines.stream().map(line -> DataFile.idOf(line.name())).collect(Collectors.toSet());
        Set<String> checksums =
                lines.stream().filter(StoreView::isShort).map(Line::md5).collect(Collectors.toSet());
        return files().stream()
                .filter(file -> !named.contains(file.id()))
                .filter(file -> checksums.isEmpty() || !checksums.contains(zone.md5(file.object())))
                .toList();
    }

    private Drop drop(String id, Listed listed) {
        var parts = new ArrayList<Drop.Part>();
        var times = new ArrayList<Instant>();
        Problem flaw = damagedStatusOf(listed.object()).orElse(null);
        for (Line line : lines(listed).toList()) {
            Optional<DataFile> file = isShort(line) ? byChecksum(line, listed, parts) : byName(line, listed);
            file.ifPresent(found -> parts.add(new Drop.Part(found, line.md5())));
            Optional.ofNullable(file.map(DataFile::parts).orElse(line.parts()).time())
                    .ifPresent(times::add);
            if (file.isEmpty()) {
                flaw = missing(line, listed);
            }
        }
        if (times.isEmpty()) {
            FileName.timeIn(listed.object().key()).ifPresent(times::add);
        }
        return new Drop(id, listed.object(), parts, times.stream().sorted().toList(), flaw);
    }

    /** The stored name may have a prefix, or an extension, that the manifest leaves out. */
    private Optional<DataFile> byName(Line line, Listed listed) {
        Pattern name = Pattern.compile(
                ".*" + Pattern.quote(line.name()) + "(\\.zip)?(\\.gpg|\\.pgp)?", Pattern.CASE_INSENSITIVE);
        return filesByParts.getOrDefault(line.parts(), List.of()).stream()
                .filter(file -> name.matcher(file.name()).matches())
                .min(nearestTo(listed).thenComparing(file -> file.name().length()));
    }

    /** A line as UCM writes it names only the store, so the checksum has to pick the file. */
    private Optional<DataFile> byChecksum(Line line, Listed listed, List<Drop.Part> used) {
        List<DataFile> underTheirId = line.documentId() == null ? List.of() : inventory.filesOf(line.documentId());
        Instant written =
                FileName.timeIn(listed.object().key()).orElse(listed.object().modified());
        return Stream.concat(underTheirId.stream(), files().stream())
                .filter(file -> used.stream().noneMatch(part -> part.file().equals(file)))
                .sorted(nearestTo(listed)
                        .thenComparing(file -> Duration.between(
                                        written,
                                        Objects.requireNonNullElse(
                                                file.parts().time(),
                                                file.object().modified()))
                                .abs()))
                .filter(file -> zone.md5(file.object()).equals(line.md5()))
                .findFirst();
    }

    private Problem missing(Line line, Listed listed) {
        String manifest = listed.object().key();
        if (!isShort(line)) {
            return new Problem(ErrorCode.FILE_MISSING, manifest + " lists " + line.name() + ", which is not there.");
        }
        List<String> suspects = unlisted().stream().map(DataFile::name).limit(5).toList();
        String lack = manifest + " lists a file of " + line.name() + " with the MD5 " + line.md5();
        return suspects.isEmpty()
                ? new Problem(ErrorCode.FILE_MISSING, lack + ", which is not there.")
                : new Problem(
                        ErrorCode.FILE_CORRUPT, lack + ", which does not match " + String.join(", ", suspects) + ".");
    }

    private Optional<Problem> damagedStatusOf(StoredObject manifest) {
        String request = RunName.of(manifest.key()).request();
        return inventory.damagedStatusFiles().stream()
                .filter(file ->
                        request != null && request.equals(RunName.of(file.key()).request()))
                .map(file -> new Problem(ErrorCode.FILE_CORRUPT, file.key() + " is cut short or is not Fusion's JSON."))
                .findFirst();
    }

    /** A damaged manifest holds up only the stores whose files it may have listed. */
    private boolean mayHide(Listed damaged) {
        return damaged.manifest().unreadable().stream()
                        .anyMatch(line -> FileName.of(line.split("[;,\t]", -1)[0].strip())
                                .store()
                                .equals(store))
                || !unlisted().isEmpty();
    }

    private Drop damaged(Listed listed) {
        String line = listed.manifest().unreadable().get(0);
        String fault = line.isEmpty()
                ? "it is empty"
                : "its line \"" + line.substring(0, Math.min(200, line.length())) + "\" is not name;MD5 or name;id;MD5";
        return new Drop(
                Digests.of(listed.object().key(), listed.manifest().unreadable()),
                listed.object(),
                List.of(),
                FileName.timeIn(listed.object().key()).stream().toList(),
                new Problem(
                        ErrorCode.FILE_CORRUPT, listed.object().key() + " is damaged or incomplete: " + fault + "."));
    }

    private Stream<Line> lines(Listed listed) {
        return listed.manifest().linesOf(store).stream();
    }

    private String idOf(Listed listed) {
        return Digests.of(lines(listed)
                .map(line -> line.name().toLowerCase(Locale.ROOT) + ";" + line.documentId() + ";" + line.md5())
                .sorted()
                .toList());
    }

    private static boolean isShort(Line line) {
        return line.parts().batch() == null
                && line.parts().time() == null
                && !line.name().matches("(?i).*\\.(zip|gz|gpg|pgp|\\w*csv)");
    }

    private static Comparator<DataFile> nearestTo(Listed listed) {
        return Comparator.comparing(file -> !folderOf(file.object()).equals(folderOf(listed.object())));
    }

    private static String folderOf(StoredObject object) {
        return object.key().substring(0, object.key().lastIndexOf('/') + 1);
    }
}
