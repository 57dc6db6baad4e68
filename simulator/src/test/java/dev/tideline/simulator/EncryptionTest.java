package dev.tideline.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.simulator.extract.Encryption;
import java.io.ByteArrayInputStream;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.bouncycastle.openpgp.api.OpenPGPMessageInputStream;
import org.bouncycastle.openpgp.api.bc.BcOpenPGPApi;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncryptionTest extends WithPod {
    private final BcOpenPGPApi pgp = new BcOpenPGPApi();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheKeysOwnerReadsTheRows(boolean signed) throws Exception {
        OpenPGPKey customer = pgp.generateKey(4).ed25519x25519Key("customer").build();
        OpenPGPKey pod = pgp.generateKey(4).signOnlyKey().build();
        Encryption encryption =
                Encryption.to(customer.toCertificate().toAsciiArmoredString().getBytes(UTF_8));
        fusion.encrypt(
                signed ? encryption.signedBy(pod.getPrimarySecretKey().unlock().getKeyPair()) : encryption);
        client.run(ordersJob());
        byte[] stored = client.fetch(client.manifest().get(0).get(1));

        OpenPGPMessageInputStream plain = pgp.decryptAndOrVerifyMessage()
                .addDecryptionKey(customer)
                .addVerificationCertificate(pod.toCertificate())
                .process(new ByteArrayInputStream(stored));
        byte[] zip = plain.readAllBytes();
        plain.close();

        assertThat(new CsvFiles().add(zip).rows()).isEqualTo(liveOrders());
        assertThat(plain.getResult().getSignatures())
                .hasSize(signed ? 1 : 0)
                .allMatch(signature -> signature.isTestedCorrect());
        assertThat(client.manifest().get(0).get(2)).isEqualTo(Client.md5(stored));
        assertThat(fusion.files(ORDERS).get(0).name()).endsWith(".zip.gpg");
    }
}
