package dev.tideline.storage.directory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.StoreAssertions;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryLockIT {
    private static final int ROUNDS = 150;

    /** One of the racing processes. */
    public static void main(String[] args) {
        ObjectStore store = DirectoryStore.createdOnWrite(Path.of(args[0]));
        IntStream.range(0, ROUNDS).forEach(round -> StoreAssertions.increment(store, "count"));
    }

    @Test
    void swapsFromSeveralProcessesLoseNoUpdate(@TempDir Path root) throws Exception {
        String java = ProcessHandle.current().info().command().orElseThrow();
        ProcessBuilder racer = new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), getClass().getName(), root.toString());
        for (Process process : List.of(racer.start(), racer.start(), racer.start())) {
            assertThat(process.getErrorStream()).isEmpty();
            assertThat(process.waitFor()).isZero();
        }
        assertThat(root.resolve("count")).hasContent(String.valueOf(3 * ROUNDS));
        assertThat(root.toFile().list()).containsExactly("count");
    }
}
