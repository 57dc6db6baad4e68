package dev.tideline.storage.bucket;

import static dev.tideline.storage.StoreAssertions.assertFails;
import static dev.tideline.storage.StoreAssertions.contentOf;
import static dev.tideline.storage.StoreAssertions.keys;
import static dev.tideline.storage.StoreAssertions.noise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.SimulatorOptions;
import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.bucket.Bucket;
import dev.tideline.simulator.extract.Content;
import dev.tideline.simulator.extract.ProducedFile;
import dev.tideline.storage.ObjectStores;
import dev.tideline.storage.ReadableStore;
import dev.tideline.storage.ReadableStoreContract;
import dev.tideline.testing.TcpProxy;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BucketStoreIT extends ReadableStoreContract {
    private final FusionSimulator fusion =
            FusionSimulator.start(SimulatorOptions.quick().withoutCatalog().variants(Variant.TINY_PAGES));
    private final Bucket bucket = fusion.bucket();
    private final ReadableStore store =
            open(URI.create(bucket.url() + "/folder"), new Secret.Inline(bucket.secretKey()));

    @TempDir
    Path files;

    @Override
    protected ReadableStore store() {
        return store;
    }

    @Override
    protected void given(String key, byte[] content) throws IOException {
        Path file = Files.write(files.resolve(UUID.randomUUID().toString()), content);
        bucket.put(
                "folder/" + key,
                new ProducedFile(
                        key, Content.DATA, "store", 1, 1, content.length, "0".repeat(32), Instant.now(), file));
    }

    @AfterEach
    void stop() {
        store.close();
        fusion.close();
    }

    @Test
    void aCutDownloadIsAFailureNotAShortFile() throws IOException {
        given("file", noise(100_000));
        fusion.faults().once(Fault.CUT_DOWNLOAD);
        assertFails(() -> contentOf(store, "file"), ErrorCode.STORAGE_UNREACHABLE, "network is cut");
    }

    @Test
    void aWrongKeyIsNamedAndARotatedOneWorksAtOnce() throws IOException {
        Path secret = files.resolve("secret");
        try (ReadableStore rotating = open(bucket.url(), new Secret.File(secret))) {
            assertFails(() -> keys(rotating, ""), ErrorCode.SECRET_UNAVAILABLE, "cannot be read");
            Files.writeString(secret, "the-wrong-key");
            assertFails(() -> keys(rotating, ""), ErrorCode.STORAGE_LOGIN_REFUSED, "secret key");
            Files.writeString(secret, bucket.secretKey());
            assertThat(keys(rotating, "")).isEmpty();
        }
    }

    @Test
    void aMissingBucketAndADeadServerAreToldApart() {
        try (TcpProxy proxy = new TcpProxy(bucket.endpoint().getPort());
                ReadableStore missing = open(
                        URI.create("http://127.0.0.1:" + proxy.port() + "/missing"),
                        new Secret.Inline(bucket.secretKey()))) {
            assertFails(() -> missing.open("key"), ErrorCode.STORAGE_NOT_FOUND, "bucket does not exist");
            proxy.down();
            assertFails(() -> missing.open("key"), ErrorCode.STORAGE_UNREACHABLE, "server is down");
        }
    }

    private ReadableStore open(URI url, Secret secretKey) {
        return ObjectStores.openReadOnly(
                new StorageLocation.Bucket(url, bucket.region(), new Secret.Inline(bucket.accessKey()), secretKey));
    }
}
