package dev.tideline.storage.azure;

import static dev.tideline.storage.StoreAssertions.assertFails;
import static dev.tideline.storage.StoreAssertions.bytes;
import static dev.tideline.storage.StoreAssertions.contentOf;
import static dev.tideline.storage.StoreAssertions.keys;
import static dev.tideline.storage.StoreAssertions.noise;
import static dev.tideline.storage.StoreAssertions.race;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.config.AzureLogin;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.ObjectStoreContract;
import dev.tideline.storage.pool.Quota;
import dev.tideline.testing.Azurite;
import dev.tideline.testing.TcpProxy;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AzureStoreIT extends ObjectStoreContract {
    private static final int CONNECTIONS = 3;

    private final Azurite azurite = Azurite.shared();
    private final TcpProxy proxy = new TcpProxy(azurite.port());
    private final String container = azurite.newContainer();
    private final List<ObjectStore> opened = new ArrayList<>();
    private final ObjectStore store = withSas(azurite.sas(container));

    @Override
    protected ObjectStore store() {
        return store;
    }

    @AfterEach
    void close() {
        opened.forEach(ObjectStore::close);
        proxy.close();
    }

    @Test
    void aSmallFileIsOneRequestEachWay() throws IOException {
        store.write("file", noise(20_000));
        assertThat(proxy.requests()).isEqualTo(1);
        assertThat(contentOf(store, "file")).hasSize(20_000);
        assertThat(proxy.requests()).isEqualTo(2);
    }

    @Test
    void aBurstReusesAFewConnections() {
        race(30, racer -> store.create("file-" + racer, noise(20_000)));
        assertThat(keys(store, "")).hasSize(30);
        assertThat(proxy.totalConnections()).isBetween(1, CONNECTIONS);
    }

    @Test
    void aConditionalWriteWhoseReplyWasLostKnowsItself() {
        proxy.loseNextReply();
        String first = store.create("key", bytes("1")).orElseThrow();
        proxy.loseNextReply();
        String second = store.replace("key", bytes("2"), first).orElseThrow();
        assertThat(store.read("key").orElseThrow().version()).isEqualTo(second).isNotEqualTo(first);

        proxy.loseNextReply();
        assertThat(store.create("key", bytes("2")))
                .as("the same bytes, but another's write")
                .isEmpty();
    }

    @Test
    void bytesDamagedOnTheWayAreSentAgain() throws IOException {
        for (int size : List.of(100_000, Upload.BLOCK + 100_000)) {
            proxy.damageNextUpload();
            store.write("file", noise(size));
            assertThat(Arrays.mismatch(contentOf(store, "file"), noise(size))).isEqualTo(-1);
        }
    }

    @Test
    void aDownloadSurvivesACutButNeverMixesTwoVersions() throws IOException {
        store.write("file", noise(Upload.BLOCK + 10));
        try (InputStream cut = store.open("file").orElseThrow();
                InputStream overtaken = store.open("file").orElseThrow()) {
            proxy.loseNextReply();
            assertThat(Arrays.mismatch(cut.readAllBytes(), noise(Upload.BLOCK + 10)))
                    .isEqualTo(-1);
            store.write("file", noise(Upload.BLOCK + 20));
            assertFails(overtaken::readAllBytes, ErrorCode.STORAGE_UNREACHABLE, "replaced or removed");
        }
    }

    @Test
    void signsWithAConnectionString() throws IOException {
        ObjectStore keyed =
                open(container, new AzureLogin.ConnectionString(new Secret.Inline(azurite.connectionString())));
        keyed.probe();
        keyed.write("large +%", noise(Upload.BLOCK + 1));
        assertThat(keyed.create("small", new byte[0])).isPresent();
        assertThat(contentOf(keyed, "large +%")).hasSize(Upload.BLOCK + 1);

        Secret withToken = new Secret.Inline(
                "BlobEndpoint=" + azurite.url("") + ";SharedAccessSignature=" + azurite.sas(container));
        assertThat(keys(open(container, new AzureLogin.ConnectionString(withToken)), ""))
                .containsExactly("large +%", "small");
    }

    @Test
    void takesASasAsPeoplePasteIt() {
        String sas = azurite.sas(container);
        store.write("file", bytes("x"));
        for (String pasted : List.of(
                "?" + sas,
                "\uFEFF\"" + sas + "\" \r\n",
                azurite.url(container) + "?" + sas,
                sas.replace("&", "&amp;"),
                sas.replace("%2B", "+").replace("%2F", "/").replace("%3D", "=").replace("%3A", ":"))) {
            assertThat(withSas(pasted).read("file")).isPresent();
        }
    }

    @Test
    void anExpiredSasIsNamedWithItsDateAndARotatedOneWorksAtOnce(@TempDir Path secrets) throws IOException {
        Path file = Files.writeString(
                secrets.resolve("sas"), azurite.sas(container, "rwdl", Instant.parse("2024-03-01T10:00:00Z")));
        ObjectStore rotating = open(container, new AzureLogin.Sas(new Secret.File(file)));
        assertFails(rotating::probe, ErrorCode.SAS_EXPIRED, "expired on 2024-03-01T10:00:00Z");

        Files.writeString(file, azurite.sas(container));
        rotating.probe();
    }

    @Test
    void saysWhatIsWrongWithALogin() {
        Instant tomorrow = Instant.now().plus(Duration.ofDays(1));
        assertFails(
                withSas(azurite.sas(container, "rl", tomorrow))::probe,
                ErrorCode.STORAGE_ROLE_MISSING,
                "permission to write (w)");
        assertFails(
                withSas(azurite.sas(container, "rwl", tomorrow))::probe,
                ErrorCode.STORAGE_ROLE_MISSING,
                "permission to delete (d)");
        assertFails(
                withSas(azurite.sas("another"))::probe, ErrorCode.STORAGE_LOGIN_REFUSED, "signature does not match");
        assertFails(withSas("sv=2019-12-12&sp=rw")::probe, ErrorCode.STORAGE_LOGIN_REFUSED, "cut short");
        Secret wrongKey = new Secret.Inline("AccountName=" + Azurite.ACCOUNT + ";AccountKey=d3Jvbmcga2V5");
        assertFails(
                open(container, new AzureLogin.ConnectionString(wrongKey))::probe,
                ErrorCode.STORAGE_LOGIN_REFUSED,
                "key was rotated");
    }

    @Test
    void aMissingContainerIsNotTakenForAMissingObject() {
        ObjectStore missing =
                open("missing", new AzureLogin.ConnectionString(new Secret.Inline(azurite.connectionString())));
        assertFails(() -> missing.read("key"), ErrorCode.STORAGE_NOT_FOUND, "container does not exist");
        assertFails(() -> keys(missing, ""), ErrorCode.STORAGE_NOT_FOUND, "container does not exist");
        assertFails(missing::probe, ErrorCode.STORAGE_NOT_FOUND, "container does not exist");
    }

    @Test
    void aServerThatIsDownIsUnreachableUntilItReturns() {
        proxy.down();
        assertFails(store::probe, ErrorCode.STORAGE_UNREACHABLE, "server is down");
        proxy.up();
        store.probe();
        proxy.close();
        assertFails(() -> keys(store, ""), ErrorCode.STORAGE_UNREACHABLE, "server is down");
        assertFails(() -> store.read("key"), ErrorCode.STORAGE_UNREACHABLE, "server is down");
    }

    private ObjectStore withSas(String sas) {
        return open(container, new AzureLogin.Sas(new Secret.Inline(sas)));
    }

    private ObjectStore open(String name, AzureLogin login) {
        URI url = Azurite.url(name + "/some%20folder/below/", proxy.port());
        ObjectStore opening =
                new AzureStore(new StorageLocation.Azure(url, login), Quota.of(CONNECTIONS), millis -> {});
        opened.add(opening);
        return opening;
    }
}
