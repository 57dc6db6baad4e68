package dev.tideline.simulator.bucket;

import dev.tideline.simulator.extract.ProducedFile;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/** The OCI bucket, with what a client needs to reach it through the S3-compatible API, in path style. */
public final class Bucket {
    private final URI endpoint;
    private final NavigableMap<String, StoredObject> objects = new ConcurrentSkipListMap<>();

    record StoredObject(ProducedFile file, Instant modified) {}

    public Bucket(URI endpoint) {
        this.endpoint = endpoint;
    }

    public URI endpoint() {
        return endpoint;
    }

    public String name() {
        return "bicc-extracts";
    }

    /** The endpoint followed by the bucket's name. */
    public URI url() {
        return URI.create(endpoint + "/" + name());
    }

    /** What {@code EXTERNAL_STORAGE_LIST} must say to send a request's files here. */
    public String storageName() {
        return "oci_storage";
    }

    public String region() {
        return "us-ashburn-1";
    }

    public String accessKey() {
        return "simulator-access-key";
    }

    public String secretKey() {
        return "simulator-secret-key";
    }

    public List<ProducedFile> files() {
        return objects.values().stream().map(StoredObject::file).toList();
    }

    public void delete(Predicate<ProducedFile> which) {
        objects.values().removeIf(object -> which.test(object.file()));
    }

    /** Stores the file at the root, where BICC puts it. */
    public void put(ProducedFile file) {
        put(file.name(), file);
    }

    public void put(String key, ProducedFile file) {
        objects.put(key, new StoredObject(file, Instant.now().truncatedTo(ChronoUnit.MILLIS)));
    }

    NavigableMap<String, StoredObject> objects() {
        return objects;
    }
}
