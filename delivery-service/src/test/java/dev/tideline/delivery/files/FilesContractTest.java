package dev.tideline.delivery.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.Json;
import dev.tideline.core.batch.Manifest;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.delivery.destination.DestinationContract;
import dev.tideline.delivery.destination.Place;
import dev.tideline.storage.Landing;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.ObjectStores;
import dev.tideline.storage.StoredObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.io.TempDir;

class FilesContractTest extends DestinationContract implements Place {
    private final StorageLocation location;
    private final ObjectStore store;

    FilesContractTest(@TempDir Path directory) {
        location = new StorageLocation.Directory(directory);
        store = ObjectStores.open(location);
    }

    @Override
    protected Place place() {
        return this;
    }

    @Override
    public Destination connect() {
        return new FilesDestination(ObjectStores.open(location), FileFormat.SOURCE);
    }

    /** A reader takes the files that a manifest names. */
    @Override
    public List<Map<String, Object>> rows(String name) {
        return store.list(name + "/")
                .map(StoredObject::key)
                .filter(key -> key.endsWith("/" + Landing.MANIFEST))
                .flatMap(key -> Json.read(bytes(key), Manifest.class).files().stream()
                        .map(file -> key.replace(Landing.MANIFEST, file.name())))
                .flatMap(key -> unzip(bytes(key)).lines().skip(1))
                .map(line -> Map.<String, Object>of("id", line.split(",", 2)[0]))
                .toList();
    }

    @Override
    public void wipe(String name) {
        store.list("").toList().forEach(file -> store.delete(file.key()));
    }

    @Override
    public void plantForeignData(String name) {
        store.write(name + "/export.csv", "id\nz\n".getBytes(StandardCharsets.UTF_8));
    }

    private byte[] bytes(String key) {
        return store.read(key).orElseThrow().value();
    }

    private static String unzip(byte[] archive) {
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
            assertThat(zip.getNextEntry()).isNotNull();
            return new String(zip.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
