package dev.tideline.delivery.delta;

import dev.tideline.core.config.AzureLogin;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.delivery.destination.TableDestinationContract;
import dev.tideline.testing.Azurite;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class DeltaOnAzureIT extends TableDestinationContract {
    private static Lake lake;

    @BeforeAll
    static void create(@TempDir Path scratch) {
        Azurite azurite = Azurite.shared();
        String container = azurite.newContainer();
        lake = new Lake(
                new StorageLocation.Azure(
                        azurite.url(container), new AzureLogin.Sas(new Secret.Inline(azurite.sas(container)))),
                scratch);
    }

    @AfterAll
    static void close() {
        lake.close();
    }

    @Override
    protected Lake place() {
        return lake;
    }

    @Override
    protected int histories() {
        return 2;
    }
}
