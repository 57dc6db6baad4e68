package dev.tideline.storage;

import dev.tideline.core.config.StorageLocation;
import dev.tideline.storage.azure.AzureStore;
import dev.tideline.storage.bucket.BucketStore;
import dev.tideline.storage.directory.DirectoryStore;
import dev.tideline.storage.pool.Quota;

/** Opens the store at a location. Opening calls no server and resolves no secret. */
public final class ObjectStores {
    private static final int DEFAULT_CONNECTIONS = 64;

    private ObjectStores() {}

    public static ObjectStore open(StorageLocation location) {
        return open(location, Quota.of(DEFAULT_CONNECTIONS));
    }

    /** The store never has more connections open than the quota grants. */
    public static ObjectStore open(StorageLocation location, Quota quota) {
        if (location instanceof StorageLocation.Directory directory) {
            return DirectoryStore.createdOnWrite(directory.path());
        }
        if (location instanceof StorageLocation.Azure azure) {
            return new AzureStore(azure, quota);
        }
        throw new IllegalArgumentException(location.describe() + " cannot be written.");
    }

    /** For a place that someone else fills: a missing directory is an error, as a missing container is. */
    public static ReadableStore openReadOnly(StorageLocation location) {
        if (location instanceof StorageLocation.Directory directory) {
            return DirectoryStore.existing(directory.path());
        }
        return location instanceof StorageLocation.Bucket bucket ? new BucketStore(bucket) : open(location);
    }
}
