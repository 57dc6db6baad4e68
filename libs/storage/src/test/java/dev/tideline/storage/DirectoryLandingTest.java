package dev.tideline.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.config.StorageLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryLandingTest extends LandingContract {
    @TempDir
    Path root;

    @Override
    ObjectStore newStore() {
        return ObjectStores.open(new StorageLocation.Directory(root));
    }

    @Test
    void retentionCountsFromArchivingNotFromLanding() throws IOException {
        ObjectStore store = newStore();
        store.write("pending/file", new byte[1]);
        Files.setLastModifiedTime(root.resolve("pending/file"), FileTime.from(Instant.EPOCH));
        store.move("pending/file", "archive/file");
        assertThat(store.list("archive/").findFirst().orElseThrow().modified())
                .isAfter(Instant.now().minus(Duration.ofHours(1)));
    }
}
