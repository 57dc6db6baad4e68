package dev.tideline.core.config;

import java.net.URI;
import java.nio.file.Path;

/** Where objects lie, and the login for them. */
public sealed interface StorageLocation {
    /** The place as users wrote it. It holds no secret. */
    String describe();

    record Directory(Path path) implements StorageLocation {
        @Override
        public String describe() {
            return path.toString();
        }
    }

    /** @param url the container and an optional folder in it, on the blob or the dfs endpoint, without a query */
    record Azure(URI url, AzureLogin login) implements StorageLocation {
        @Override
        public String describe() {
            return url.toString();
        }
    }

    /** @param url path style: the endpoint, the bucket and an optional folder in it */
    record Bucket(URI url, String region, Secret accessKey, Secret secretKey) implements StorageLocation {
        @Override
        public String describe() {
            return url.toString();
        }
    }
}
