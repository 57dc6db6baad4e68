package dev.tideline.extractor.biccfiles;

import dev.tideline.extractor.fusion.FileName;
import dev.tideline.extractor.fusion.FusionManifest;
import dev.tideline.extractor.fusion.RunName;
import dev.tideline.extractor.fusion.StoreStatus;
import dev.tideline.extractor.scan.Digests;
import dev.tideline.storage.StoredObject;
import java.util.List;
import java.util.Map;

/** What one listing of the storage found, by the store's part of a file name. */
record Inventory(
        Map<String, List<Listed>> manifests,
        List<Listed> damagedManifests,
        Map<String, List<Status>> statuses,
        List<StoredObject> damagedStatusFiles,
        Map<String, List<DataFile>> files) {

    record Listed(StoredObject object, FusionManifest manifest) {}

    record Status(StoredObject object, RunName run, StoreStatus entry) {
        String id() {
            return Digests.of(FileName.lastPart(object.key()), String.valueOf(entry.runDate()));
        }
    }

    record DataFile(StoredObject object, FileName parts) {
        String name() {
            return FileName.lastPart(object.key());
        }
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
