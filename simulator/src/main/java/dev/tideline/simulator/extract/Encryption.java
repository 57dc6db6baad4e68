package dev.tideline.simulator.extract;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.Consumer;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.SymmetricKeyAlgorithmTags;
import org.bouncycastle.openpgp.PGPEncryptedDataGenerator;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPLiteralData;
import org.bouncycastle.openpgp.PGPLiteralDataGenerator;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.bc.BcPGPPublicKeyRing;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPGPDataEncryptorBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPublicKeyKeyEncryptionMethodGenerator;
import org.jspecify.annotations.Nullable;

/** PGP encryption of an extract's zips, which adds {@code .gpg} to their names. */
public final class Encryption {
    private static final int BUFFER = 1 << 16;

    private final PGPPublicKey recipient;
    private final @Nullable PGPKeyPair signer;

    private Encryption(PGPPublicKey recipient, @Nullable PGPKeyPair signer) {
        this.recipient = recipient;
        this.signer = signer;
    }

    public static Encryption to(PGPPublicKey recipient) {
        return new Encryption(recipient, null);
    }

    /** To the last encryption key of an exported public key, armored or not. */
    public static Encryption to(byte[] publicKey) throws IOException {
        var keys = new ArrayList<PGPPublicKey>();
        new BcPGPPublicKeyRing(PGPUtil.getDecoderStream(new ByteArrayInputStream(publicKey))).forEach(keys::add);
        return to(keys.stream()
                .filter(PGPPublicKey::isEncryptionKey)
                .reduce((first, second) -> second)
                .orElseThrow(() -> new IllegalArgumentException("The public key cannot encrypt")));
    }

    public Encryption signedBy(PGPKeyPair pod) {
        return new Encryption(recipient, pod);
    }

    void encrypt(Path plain, String name, OutputStream out) throws IOException {
        var generator = new PGPEncryptedDataGenerator(
                new BcPGPDataEncryptorBuilder(SymmetricKeyAlgorithmTags.AES_256).setWithIntegrityPacket(true));
        generator.addMethod(new BcPublicKeyKeyEncryptionMethodGenerator(recipient));
        try (OutputStream encrypted = generator.open(out, new byte[BUFFER])) {
            if (signer == null) {
                writeLiteral(plain, name, encrypted, chunk -> {});
            } else {
                var signature = new PGPSignatureGenerator(
                        new BcPGPContentSignerBuilder(signer.getPublicKey().getAlgorithm(), HashAlgorithmTags.SHA256),
                        signer.getPublicKey());
                signature.init(PGPSignature.BINARY_DOCUMENT, signer.getPrivateKey());
                signature.generateOnePassVersion(false).encode(encrypted);
                writeLiteral(plain, name, encrypted, signature::update);
                signature.generate().encode(encrypted);
            }
        } catch (PGPException e) {
            throw new IOException("Cannot encrypt " + name, e);
        }
    }

    private static void writeLiteral(Path plain, String name, OutputStream out, Consumer<byte[]> observer)
            throws IOException {
        try (InputStream in = Files.newInputStream(plain);
                OutputStream literal = new PGPLiteralDataGenerator()
                        .open(out, PGPLiteralData.BINARY, name, PGPLiteralData.NOW, new byte[BUFFER])) {
            for (byte[] chunk = in.readNBytes(BUFFER); chunk.length > 0; chunk = in.readNBytes(BUFFER)) {
                observer.accept(chunk);
                literal.write(chunk);
            }
        }
    }
}
