package dev.tideline.delivery.delta;

import dev.tideline.delivery.destination.TableDestinationContract;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class DeltaInDirectoryTest extends TableDestinationContract {
    private static Lake lake;

    @BeforeAll
    static void create(@TempDir Path directory) {
        lake = Lake.inDirectory(directory);
    }

    @AfterAll
    static void close() {
        lake.close();
    }

    @Override
    protected Lake place() {
        return lake;
    }
}
