package dev.tideline.storage.directory;

import static dev.tideline.storage.StoreAssertions.assertFails;
import static dev.tideline.storage.StoreAssertions.bytes;
import static dev.tideline.storage.StoreAssertions.keys;
import static dev.tideline.storage.StoreAssertions.race;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.ObjectStoreContract;
import dev.tideline.storage.ObjectStores;
import dev.tideline.storage.ReadableStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryStoreTest extends ObjectStoreContract {
    @TempDir
    Path parent;

    @Override
    protected ObjectStore store() {
        return ObjectStores.open(new StorageLocation.Directory(root()));
    }

    private Path root() {
        return parent.resolve("not/yet/there");
    }

    @Test
    void leavesNoFolderDraftOrLockBehind() {
        store().replace("a/b/c", bytes("2"), store().create("a/b/c", bytes("1")).orElseThrow());
        store().replace("x/y", bytes("never"), "no such version");
        store().move("a/b/c", "d/e/f");
        store().move("a/b/c", "g/h");
        store().delete("d/e/f");
        assertThat(root()).isEmptyDirectory();
    }

    @Test
    void hidesAndInTimeRemovesTheDraftOfAKilledProcess() throws IOException {
        Path fresh = Files.writeString(Files.createDirectories(root()).resolve(".tideline-1.tmp"), "half");
        Path old = Files.writeString(root().resolve(".tideline-2.tmp"), "half");
        Files.setLastModifiedTime(old, FileTime.from(Instant.EPOCH));

        given("file", bytes("x"));
        assertThat(keys(store(), "")).containsExactly("file");
        assertThat(fresh).exists();
        assertThat(old).doesNotExist();
    }

    @Test
    void writesSurviveTheFolderBeingPrunedByOthers() {
        race(4, racer -> {
            for (int round = 0; round < 40; round++) {
                store().write("a/b/" + racer, bytes("x"));
                assertThat(keys(store(), "")).contains("a/b/" + racer);
                store().delete("a/b/" + racer);
            }
            return racer;
        });
        assertThat(root()).isEmptyDirectory();
    }

    @Test
    void aFileInPlaceOfTheRootIsNamed() throws IOException {
        Files.createDirectories(root().getParent());
        Files.writeString(root(), "in the way");
        assertFails(() -> store().probe(), ErrorCode.STORAGE_NOT_FOUND, "is not a directory");
        assertFails(() -> store().read("a/b"), ErrorCode.STORAGE_NOT_FOUND, "is not a directory");
        assertFails(() -> keys(store(), "a/"), ErrorCode.STORAGE_NOT_FOUND, "is not a directory");
    }

    @Test
    void aMissingDirectoryIsAnErrorOnlyWhereOthersFillIt() {
        assertThat(keys(store(), "")).isEmpty();
        ReadableStore source = ObjectStores.openReadOnly(new StorageLocation.Directory(root()));
        assertFails(() -> keys(source, ""), ErrorCode.STORAGE_NOT_FOUND, "does not exist");
    }
}
