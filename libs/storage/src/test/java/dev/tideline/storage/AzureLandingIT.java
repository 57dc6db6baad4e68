package dev.tideline.storage;

import dev.tideline.core.config.AzureLogin;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.testing.Azurite;

class AzureLandingIT extends LandingContract {
    @Override
    ObjectStore newStore() {
        Azurite azurite = Azurite.shared();
        String container = azurite.newContainer();
        return ObjectStores.open(new StorageLocation.Azure(
                azurite.url(container), new AzureLogin.Sas(new Secret.Inline(azurite.sas(container)))));
    }
}
