package dev.tideline.core.config;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/** How to sign in to Azure. The type is always named: a default chain would try whatever the host offers. */
public sealed interface AzureLogin {
    record Sas(Secret token) implements AzureLogin {}

    record ConnectionString(Secret value) implements AzureLogin {}

    /** Takes its settings from the variables that Azure's webhook puts in the pod. */
    record WorkloadIdentity() implements AzureLogin {}

    record ManagedIdentity(@Nullable String clientId) implements AzureLogin {}

    /** @param authority absent for Azure's public cloud */
    record ServicePrincipal(
            String tenantId,
            String clientId,
            Secret clientSecret,
            @Nullable URI authority) implements AzureLogin {}
}
