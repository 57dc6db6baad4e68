package dev.tideline.storage.azure;

import static dev.tideline.storage.StoreAssertions.assertFails;
import static dev.tideline.storage.StoreAssertions.bytes;
import static dev.tideline.storage.StoreAssertions.keys;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.config.AzureLogin;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.azure.StubAccount.Reply;
import dev.tideline.storage.pool.Quota;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Azure does and Azurite does not. */
class AzureRepliesTest {
    private static final String SAS = "sp=racwdl&se=2999-01-01&skoid=signer-1&sig=c2VjcmV0LXNpZ25hdHVyZQ";

    private final List<Long> pauses = new ArrayList<>();
    private StubAccount account;
    private ObjectStore store;

    @BeforeEach
    void start() throws IOException {
        account = StubAccount.plain();
        store = withSas(SAS);
    }

    @AfterEach
    void stop() {
        store.close();
        account.close();
    }

    @ParameterizedTest
    @CsvSource({
        "403, AuthorizationPermissionMismatch, STORAGE_ROLE_MISSING, signer of the SAS token (object id signer-1) most likely has no data role",
        "403, AuthorizationFailure, STORAGE_FIREWALL, firewall",
        "403, AuthorizationSourceIPMismatch, STORAGE_FIREWALL, other addresses",
        "403, AuthenticationFailed, STORAGE_LOGIN_REFUSED, signature does not match",
        "403, KeyBasedAuthenticationNotPermitted, STORAGE_LOGIN_REFUSED, Use an Entra identity",
        "400, InvalidResourceName, STORAGE_NOT_FOUND, no valid account and container"
    })
    void aLastingRefusalIsExplainedAndNotRepeated(int status, String code, ErrorCode expected, String words) {
        account.answers(StubAccount.error(status, code, "This request is not authorized to perform this operation."));
        assertFails(store::probe, expected, words);
        assertThat(account.seen).hasSize(1);
    }

    @Test
    void aTokenDiesWithItsDelegationKey() {
        account.answers(StubAccount.error(403, "AuthenticationFailed", ""));
        try (ObjectStore delegated = withSas(SAS + "&ske=2024-05-06T07%3A08Z")) {
            assertFails(
                    delegated::probe,
                    ErrorCode.SAS_EXPIRED,
                    "key that signed the SAS token expired on 2024-05-06T07:08:00Z");
        }
    }

    @Test
    void backsOffLongerEachTimeWhileThrottled() {
        account.answers(StubAccount.error(503, "ServerBusy", ""));
        assertFails(store::probe, ErrorCode.STORAGE_THROTTLED, "throttling");
        assertThat(pauses).hasSize(7).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void waitsAsLongAsTheServerAsks() {
        account.answers(
                new Reply(503, Map.of("Retry-After", "3"), ""),
                StubAccount.error(500, "OperationTimedOut", ""),
                StubAccount.created());
        assertThat(store.create("key", bytes("x"))).isPresent();
        assertThat(pauses).hasSize(2).startsWith(3000L);
    }

    @Test
    void followsNoRedirect() {
        account.answers(
                new Reply(307, Map.of("Location", account.url("/elsewhere").toString()), ""));
        assertFails(() -> store.read("key"), ErrorCode.STORAGE_NOT_FOUND, "follow no redirect");
        assertThat(account.seen).hasSize(1);
    }

    @Test
    void aSignatureThatTheServerEchoesGoesNoFurther() {
        account.answers(StubAccount.error(400, "InvalidInput", "Bad query sig=c2VjcmV0LXNpZ25hdHVyZQ"));
        assertThatThrownBy(store::probe)
                .hasMessageContaining("Bad query")
                .hasMessageNotContaining("c2VjcmV0")
                .hasNoCause();
    }

    @Test
    void followsPagesAndTreatsDirectoriesAsNoObjects() {
        String directory = blob("a", "<Metadata><hdi_isfolder>true</hdi_isfolder></Metadata>");
        account.answers(page(directory + blob("a/1", ""), "second"), page("", "third"), page(blob("a/2", ""), ""));
        assertThat(keys(store, "")).containsExactly("a/1", "a/2");
        assertThat(account.seen.get(2).uri()).contains("marker=third");

        account.answers(new Reply(202, Map.of(), ""), StubAccount.error(409, "DirectoryNotEmpty", ""));
        store.delete("a/1");
        assertThat(account.seen.get(4).uri()).startsWith("/account/container/a?");
    }

    @Test
    void aDfsUrlLeadsToTheBlobEndpoint() {
        assertThat(Container.blobUrl(URI.create("https://Lake.dfs.core.windows.net:443/fusion/a.dfs.b/")))
                .isEqualTo("https://lake.blob.core.windows.net/fusion/a.dfs.b");
    }

    private ObjectStore withSas(String sas) {
        var location = new StorageLocation.Azure(
                account.url("/account/container"), new AzureLogin.Sas(new Secret.Inline(sas)));
        return new AzureStore(location, Quota.of(1), pauses::add);
    }

    private static String blob(String name, String metadata) {
        return "<Blob><Name>" + name + "</Name><Properties><Last-Modified>Mon, 04 Jan 2027 10:00:00 GMT</Last-Modified>"
                + "<Content-Length>0</Content-Length></Properties>" + metadata + "</Blob>";
    }

    private static Reply page(String blobs, String next) {
        return new Reply(
                200,
                Map.of("Content-Type", "application/xml"),
                "<EnumerationResults><Blobs>" + blobs + "</Blobs><NextMarker>" + next
                        + "</NextMarker></EnumerationResults>");
    }
}
