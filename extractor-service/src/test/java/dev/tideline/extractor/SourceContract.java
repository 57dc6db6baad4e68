package dev.tideline.extractor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.api.CheckReply;
import dev.tideline.core.batch.BatchFile;
import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.Manifest;
import dev.tideline.core.event.Due;
import dev.tideline.core.event.Fired;
import dev.tideline.extractor.scan.Digests;
import dev.tideline.extractor.source.Step;
import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.SimulatorOptions;
import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.data.Column;
import dev.tideline.simulator.data.Store;
import dev.tideline.simulator.data.StoreDefinition;
import dev.tideline.simulator.extract.Encryption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.bouncycastle.openpgp.api.bc.BcOpenPGPApi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every kind of source must do. */
@Timeout(120)
public abstract class SourceContract {
    protected static final String OBJECT = "DemoAM.ShopAM.OrderPVO";
    protected static final String ORDERS = "name: orders, object: " + OBJECT + ", key: [Id], watermark: LastUpdateDate";

    @TempDir
    protected Path folder;

    protected FusionSimulator fusion;
    protected Store orders;
    protected Rig rig;

    /** The source's settings. */
    protected abstract String settings();

    /** Has Fusion write the store's changes, and its keys if asked, unless the source has it do so. */
    protected abstract void publish(boolean withKeys);

    protected List<String> columnsOfKnownType() {
        return List.of("id", "lastupdatedate", "note");
    }

    @BeforeEach
    void startFusion() throws IOException {
        fusion = FusionSimulator.start(SimulatorOptions.quick().withoutCatalog().pruneTime(Duration.ZERO));
        orders = fusion.define(StoreDefinition.of(
                OBJECT, Column.integer("Id").asKey(), Column.text("Note"), Column.lastUpdate("LastUpdateDate")));
        put("1", "plain");
        put("2", "two\nlines, \"quoted\"");
        put("3", "");
        Files.createDirectories(folder.resolve("dropped"));
        rig = new Rig(folder);
        rig.configure(settings(), ORDERS);
    }

    @AfterEach
    void stopFusion() {
        rig.close();
        fusion.close();
    }

    protected void put(String id, String note) {
        orders.put(Map.of("Id", id, "Note", note));
    }

    protected Rig.Result extract() {
        publish(false);
        return rig.extract("orders");
    }

    protected void assertLogEqualsFusion() {
        assertThat(rig.replay("orders", "note"))
                .isEqualTo(
                        orders.rows().stream().collect(Collectors.toMap(row -> row.get("Id"), row -> row.get("Note"))));
    }

    @Test
    void theFirstBatchStartsTheLogAndDescribesItsRows() {
        Rig.Result result = extract();

        Manifest batch = rig.head("orders");
        assertThat(result.failure()).isNull();
        assertThat(result.landed().rows()).isEqualTo(3);
        assertThat(result.landed().first()).isTrue();
        assertThat(batch.batch().number()).isEqualTo(1);
        assertThat(batch.countConfirmed()).isTrue();
        assertThat(batch.key()).containsExactly("id");
        assertThat(batch.columns()).extracting(Manifest.Column::name).isEqualTo(columnsOfKnownType());
        assertThat(batch.highWatermark())
                .isEqualTo(orders.rows().stream()
                        .map(row -> row.get("LastUpdateDate"))
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
        assertThat(batch.files().get(0).md5())
                .isEqualTo(fusion.files(OBJECT).get(0).md5());
        assertLogEqualsFusion();
    }

    @Test
    void anIncrementFollowsTheHeadAndIsNumberedAboveEveryCursor() {
        extract();
        BatchRef first = rig.head("orders").batch();
        put("4", "new");
        publish(false);

        Rig.Result result = rig.run(rig.due("orders", false, 41, null));

        assertThat(result.landed().rows()).isEqualTo(1);
        assertThat(rig.head("orders").kind()).isEqualTo(Manifest.Kind.CHANGES);
        assertThat(rig.head("orders").batch().number()).isEqualTo(42);
        assertThat(rig.head("orders").predecessor()).isEqualTo(first);
        assertLogEqualsFusion();
    }

    @Test
    void aRepeatedExtractLandsNothingTwiceAndGivesTheSameCounts() {
        publish(false);
        Due due = rig.due("orders");
        Fired.Landed landed = rig.run(due).landed();
        rig.restart();

        assertThat(rig.run(due).landed()).isEqualTo(landed);
        assertThat(rig.log("orders")).hasSize(1);
    }

    /** The fence is asked before each write to the landing area, so each of them is the place of one crash. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void aCrashBeforeAnyWriteLosesAndRepeatsNothing(int write) {
        rig.configure(settings(), ORDERS + ", deletes_every: 0s");
        extract();
        put("4", "new");
        orders.delete("1");
        publish(true);
        Due due = rig.due("orders");
        var writes = new AtomicInteger();
        try {
            Runnable crash = () -> {
                if (writes.incrementAndGet() == write) {
                    throw new IllegalStateException("crash");
                }
            };
            while (rig.step(due, crash) instanceof Step.Wait) {
                Thread.onSpinWait();
            }
        } catch (IllegalStateException crash) {
            rig.restart();
        }

        Rig.Result result = rig.run(due);

        assertThat(result.failure()).isNull();
        assertThat(result.landed().batches()).isEqualTo(2);
        assertThat(result.landed().keys()).isEqualTo(3);
        assertThat(rig.log("orders"))
                .hasSize(3)
                .last()
                .extracting(Manifest::kind)
                .isEqualTo(Manifest.Kind.KEYS);
        assertLogEqualsFusion();
    }

    @Test
    void aTableThatSaysFullGetsFullBatches() {
        rig.configure(settings(), ORDERS + ", refresh: full");
        extract();
        extract();

        assertThat(rig.log("orders"))
                .extracting(Manifest::kind)
                .containsExactly(Manifest.Kind.FULL, Manifest.Kind.FULL);
    }

    @Test
    void zeroRowsAreABatchToo() {
        extract();

        assertThat(extract().landed())
                .extracting(Fired.Landed::batches, Fired.Landed::rows)
                .containsExactly(1, 0L);
        assertThat(rig.head("orders").highWatermark())
                .isEqualTo(rig.log("orders").get(0).highWatermark());
    }

    @Test
    void aFailedStoresFilesAreNotLandedAndTheNextExtractBringsItsRows() {
        fusion.faults().once(Fault.FAILED_STORE_WITH_PARTIAL_OUTPUT);

        Rig.Result failed = extract();

        assertThat(failed.code()).isEqualTo(ErrorCode.EXTRACT_FAILED);
        assertThat(failed.failure().message()).contains("Error while fetching rows");
        assertThat(rig.landing.pending()).isEmpty();
        assertThat(extract().failure()).isNull();
        assertLogEqualsFusion();
    }

    @Test
    void aCountThatDiffersFromFusionsLandsNothing() {
        fusion.faults().once(Fault.WRONG_ROW_COUNT);

        assertThat(extract().code()).isEqualTo(ErrorCode.COUNT_MISMATCH);
        assertThat(rig.landing.pending()).isEmpty();
    }

    @Test
    void aLostFileIsAFailure() {
        fusion.faults().once(Fault.LOST_FILE);

        assertThat(extract().code()).isEqualTo(ErrorCode.FILE_MISSING);
        assertThat(rig.log("orders")).isEmpty();
    }

    @Test
    void missingColumnsAreAWarning() {
        fusion.faults().once(Fault.MISSING_COLUMNS);

        assertThat(extract().warningCodes()).containsExactly(ErrorCode.MISSING_COLUMNS);
        assertLogEqualsFusion();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SPLIT_PARTS HEADER_IN_FIRST_PART_ONLY METADATA_FILES BOM CRLF",
                "SEVERAL_CSVS_IN_A_ZIP QUOTE_EVERY_VALUE COLUMNS_IN_STORE_ORDER OLD_STATUS_LAYOUT MILLIS_IN_NAMES",
                "GZIP SPLIT_PARTS METADATA_FILES NINE_FRACTION_DIGITS",
                "NAME_PREFIX UNDERSCORES_IN_NAMES JOB_ID_IN_STATUS_NAME FULL_NAMES_IN_MANIFEST NUMERIC_JOB_ID",
                "MANIFEST_NAME_CONSTANT INLINE_BASE64 SHORTEST_FRACTION",
                "MANIFEST_NAME_TIME_ONLY MULTIPART_SEARCHES ROOT_PART_LAST",
                "MANIFEST_NAME_CONSUMED TINY_PAGES UCM_ERRORS_AS_FAULTS",
                "MANIFEST_NAME_JOB_ONLY PUT_RESETS_LAST_EXTRACT_DATE SECOND_SUBMIT_REFUSED"
            })
    void toleratesTheWaysInWhichPodsDiffer(String variants) {
        fusion.serve(Stream.of(variants.split(" ")).map(Variant::valueOf).toArray(Variant[]::new));
        rig.configure(settings(), ORDERS + ", deletes_every: 0s");
        assertThat(extract().failure()).isNull();
        put("4", "new");
        orders.delete("1");
        publish(true);

        Rig.Result result = rig.extract("orders");

        assertThat(result.failure()).isNull();
        assertThat(result.landed().countConfirmed()).isTrue();
        assertLogEqualsFusion();
    }

    @Test
    void anEncryptedFileLandsAsItCameBesideItsPlainCopy() throws Exception {
        configurePgp(true, true);

        assertThat(extract().failure()).isNull();
        BatchFile file = rig.head("orders").files().get(0);
        assertThat(file.name()).isEqualTo(file.decrypted() + ".gpg");
        assertThat(Digests.md5Of(rig.landing.open(rig.head("orders"), file.name())))
                .isEqualTo(fusion.files(OBJECT).get(0).md5());
        assertLogEqualsFusion();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileForAnotherKeyOrWithoutItsSignatureIsRefused(boolean ownKey) throws Exception {
        configurePgp(ownKey, !ownKey);

        Rig.Result result = extract();

        assertThat(result.code()).isEqualTo(ErrorCode.DECRYPTION_FAILED);
        assertThat(result.failure().message()).contains(ownKey ? "not signed" : "another key");
        assertThat(rig.landing.pending()).isEmpty();
    }

    @Test
    void checkNamesAColumnThatIsNotThere() {
        publish(false);
        rig.configure(settings(), ORDERS, "name: wrong, object: " + OBJECT + ", key: [OrderId]");

        assertThat(rig.check(false).results())
                .filteredOn(result -> result.problem() != null)
                .extracting(
                        CheckReply.Result::subject, result -> result.problem().message())
                .containsExactly(tuple("table wrong", OBJECT + " has no column orderid."));
    }

    protected void configurePgp(boolean ownKey, boolean signed) throws Exception {
        var pgp = new BcOpenPGPApi();
        OpenPGPKey own = pgp.generateKey(4).ed25519x25519Key("own").build();
        OpenPGPKey recipient =
                ownKey ? own : pgp.generateKey(4).ed25519x25519Key("other").build();
        OpenPGPKey pod = pgp.generateKey(4).signOnlyKey().build();
        Files.writeString(folder.resolve("own.asc"), own.toAsciiArmoredString());
        Files.writeString(folder.resolve("pod.asc"), pod.toCertificate().toAsciiArmoredString());
        Encryption encryption =
                Encryption.to(recipient.toCertificate().toAsciiArmoredString().getBytes(UTF_8));
        fusion.encrypt(
                signed ? encryption.signedBy(pod.getPrimarySecretKey().unlock().getKeyPair()) : encryption);
        rig.configure(settings() + ", pgp: {private_key: '${file:own.asc}', signer_key: '${file:pod.asc}'}", ORDERS);
    }
}
