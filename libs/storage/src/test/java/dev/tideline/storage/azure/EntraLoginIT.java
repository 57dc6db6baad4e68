package dev.tideline.storage.azure;

import static dev.tideline.storage.StoreAssertions.assertFails;
import static dev.tideline.storage.StoreAssertions.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.config.AzureLogin;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.ObjectStores;
import dev.tideline.storage.azure.StubAccount.Reply;
import dev.tideline.storage.azure.StubAccount.Seen;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Entra and the account are stubs on loopback, behind a certificate that only this test trusts. */
class EntraLoginIT {
    private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");
    private static final Reply TOKEN =
            new Reply(200, JSON, "{\"token_type\":\"Bearer\",\"expires_in\":3600,\"access_token\":\"token-1\"}");
    private static SSLContext usualTls;

    @TempDir
    static Path files;

    private StubAccount entra;
    private StubAccount account;

    @BeforeAll
    static void trustOurOwnCertificate() throws Exception {
        Path keys = files.resolve("keys.p12");
        List<String> keytool = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", keys.toString()));
        keytool.addAll(
                List.of("-genkeypair -keyalg EC -storepass test-only -dname CN=stub -ext san=ip:127.0.0.1".split(" ")));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        char[] password = "test-only".toCharArray();
        usualTls = SSLContext.getDefault();
        SSLContext.setDefault(SSLContexts.custom()
                .loadKeyMaterial(keys.toFile(), password, password)
                .loadTrustMaterial(keys.toFile(), password)
                .build());
    }

    @AfterAll
    static void restoreTrust() {
        SSLContext.setDefault(usualTls);
    }

    @BeforeEach
    void start() throws Exception {
        entra = StubAccount.secure(SSLContext.getDefault());
        account = StubAccount.secure(SSLContext.getDefault());
        entra.answers(TOKEN);
        account.answers(StubAccount.created());
    }

    @AfterEach
    void stop() {
        entra.close();
        account.close();
    }

    @Test
    void aWrongClientSecretIsNamedAndARotatedOneGetsOneTokenForManyCalls() throws IOException {
        Path secret = Files.writeString(files.resolve("secret"), "the-old-secret");
        try (ObjectStore store = open(account.url("/account/container"), new Secret.File(secret))) {
            entra.answers(
                    new Reply(
                            401,
                            JSON,
                            "{\"error\":\"invalid_client\",\"error_description\":\"AADSTS7000215: Invalid client secret provided.\"}"));
            assertFails(store::probe, ErrorCode.STORAGE_LOGIN_REFUSED, "AADSTS7000215");

            Files.writeString(secret, "the-new-secret");
            entra.answers(TOKEN);
            entra.seen.clear();
            store.write("a", bytes("x"));
            store.write("b", bytes("x"));
        }
        assertThat(entra.seen).singleElement().satisfies(call -> {
            assertThat(call.uri()).isEqualTo("/tenant/oauth2/v2.0/token");
            assertThat(call.body()).contains("client_secret=the-new-secret", "storage.azure.com");
        });
        assertThat(account.seen).extracting(Seen::authorization).containsExactly("Bearer token-1", "Bearer token-1");
    }

    @Test
    void anIdentityWithoutADataRoleIsNamed() {
        account.answers(StubAccount.error(403, "AuthorizationPermissionMismatch", ""));
        try (ObjectStore store = open(account.url("/account/container"), new Secret.Inline("client-secret"))) {
            assertFails(store::probe, ErrorCode.STORAGE_ROLE_MISSING, "The identity most likely has no data role");
        }
    }

    @Test
    void entraBeingDownIsNotAWrongLogin() {
        try (ObjectStore store = open(account.url("/account/container"), new Secret.Inline("client-secret"))) {
            entra.close();
            assertFails(store::probe, ErrorCode.STORAGE_UNREACHABLE, "Entra cannot be reached");
        }
    }

    @Test
    void aTokenNeverTravelsInTheClear() throws IOException {
        try (StubAccount plain = StubAccount.plain();
                ObjectStore store = open(plain.url("/account/container"), new Secret.Inline("client-secret"))) {
            assertFails(store::probe, ErrorCode.STORAGE_LOGIN_REFUSED, "https only");
            assertThat(plain.seen).isEmpty();
        }
    }

    private ObjectStore open(URI url, Secret secret) {
        return ObjectStores.open(new StorageLocation.Azure(
                url, new AzureLogin.ServicePrincipal("tenant", "client", secret, entra.url("/"))));
    }
}
