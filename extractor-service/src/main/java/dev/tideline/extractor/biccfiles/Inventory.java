package dev.tideline.extractor.biccfiles;

import dev.tideline.extractor.fusion.FileName;
import dev.tideline.extractor.fusion.FusionManifest;
import dev.tideline.extractor.fusion.RunName;
import dev.tideline.extractor.fusion.StoreStatus;
import dev.tideline.extractor.scan.Digests;
import dev.tideline.storage.StoredObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What one listing of the storage found, by the store's part of a file name. */
record Inventory(
        Map<String, List<Listed>> manifests,
        List<Listed> damagedManifests,
        Map<String, List<Status>> statuses,
        List<StoredObject> damagedStatusFiles,
        Map<String, List<DataFile>> files) {

    record Listed(StoredObject object, FusionManifest manifest) {
        /** Whether the next manifest takes this one's place. */
        boolean hasFixedName() {
            return FileName.lastPart(object.key()).chars().noneMatch(Character::isDigit);
        }
    }

    record Status(StoredObject object, RunName run, StoreStatus entry) {
        String id() {
            return Digests.of(FileName.lastPart(object.key()), String.valueOf(entry.runDate()));
        }
    }

    record DataFile(StoredObject object, FileName parts) {
        String name() {
            return FileName.lastPart(object.key());
        }

        String id() {
            return idOf(name());
        }

        /** The same in any folder, after any prefix, and in any kind of archive. */
        static String idOf(String name) {
            FileName parts = FileName.of(name);
            return parts.batch() + "@" + parts.time()
                    + (name.toLowerCase(Locale.ROOT).contains(".pecsv") ? " keys" : "");
        }
    }

    Stream<Listed> fixedNameManifests() {
        return manifests.values().stream()
                .flatMap(List::stream)
                .filter(Listed::hasFixedName)
                .distinct();
    }

    List<Listed> manifestsOf(String store) {
        return manifests.getOrDefault(store, List.of());
    }

    List<Status> statusesOf(String store) {
        return statuses.getOrDefault(store, List.of());
    }

    List<DataFile> filesOf(String store) {
        return files.getOrDefault(store, List.of());
    }
}
