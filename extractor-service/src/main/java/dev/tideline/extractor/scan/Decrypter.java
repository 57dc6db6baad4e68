package dev.tideline.extractor.scan;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.SourceConfig;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.bouncycastle.openpgp.PGPCompressedData;
import org.bouncycastle.openpgp.PGPEncryptedData;
import org.bouncycastle.openpgp.PGPEncryptedDataList;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPLiteralData;
import org.bouncycastle.openpgp.PGPMarker;
import org.bouncycastle.openpgp.PGPOnePassSignatureList;
import org.bouncycastle.openpgp.PGPPublicKeyEncryptedData;
import org.bouncycastle.openpgp.PGPSecretKey;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;
import org.bouncycastle.openpgp.bc.BcPGPSecretKeyRingCollection;
import org.bouncycastle.openpgp.operator.bc.BcPBESecretKeyDecryptorBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPGPDigestCalculatorProvider;
import org.bouncycastle.openpgp.operator.bc.BcPublicKeyDataDecryptorFactory;
import org.jspecify.annotations.Nullable;

/** Opens PGP messages with a source's key. */
final class Decrypter {
    private final SourceConfig.@Nullable Pgp settings;

    /** The bytes count only once {@link #verify} has passed, after the last of them was read. */
    record Plain(
            InputStream bytes,
            PGPEncryptedData envelope,
            BcPGPObjectFactory packets,
            @Nullable Signature signature) {
        void verify() throws IOException {
            try {
                if (signature != null) {
                    signature.verify(packets.nextObject());
                }
                if (!envelope.isAEAD() && !(envelope.isIntegrityProtected() && envelope.verify())) {
                    throw new IOException("its integrity check is missing or does not match");
                }
            } catch (PGPException e) {
                throw new IOException(e.getMessage(), e);
            }
        }
    }

    Decrypter(SourceConfig.@Nullable Pgp settings) {
        this.settings = settings;
    }

    static boolean isEncrypted(String name) {
        return !plainName(name).equals(name);
    }

    static String plainName(String name) {
        return name.replaceFirst("(?i)\\.(gpg|pgp)$", "");
    }

    /** Fails unless the configured keys can be read. */
    void check() {
        if (settings == null) {
            return;
        }
        try {
            for (var ring : secretKeys(settings)) {
                for (PGPSecretKey key : ring) {
                    if (!key.isPrivateKeyEmpty()) {
                        unlock(key, settings);
                    }
                }
            }
            if (settings.signerKey() != null) {
                Signature.publicKeys(settings.signerKey());
            }
        } catch (PGPException e) {
            throw new Failure(ErrorCode.DECRYPTION_FAILED, "The source's PGP keys are unusable: " + e.getMessage(), e);
        }
    }

    Plain open(InputStream encrypted) throws IOException, PGPException {
        if (settings == null) {
            throw new PGPException("the source has no pgp settings");
        }
        var outer = new BcPGPObjectFactory(PGPUtil.getDecoderStream(encrypted));
        if (!(next(outer) instanceof PGPEncryptedDataList recipients)) {
            throw new PGPException("it is not a PGP message");
        }
        BcPGPSecretKeyRingCollection keys = secretKeys(settings);
        for (PGPEncryptedData recipient : recipients) {
            if (recipient instanceof PGPPublicKeyEncryptedData envelope) {
                PGPSecretKey key = keys.getSecretKey(envelope.getKeyIdentifier().getKeyId());
                if (key != null) {
                    return unwrap(envelope, envelope.getDataStream(unlock(key, settings)), settings.signerKey());
                }
            }
        }
        throw new PGPException("it is encrypted to another key than the source's");
    }

    static InputStream decoded(Secret key) throws IOException {
        return PGPUtil.getDecoderStream(new ByteArrayInputStream(key.reveal().getBytes(StandardCharsets.UTF_8)));
    }

    private static Plain unwrap(PGPEncryptedData envelope, InputStream clear, @Nullable Secret signerKey)
            throws IOException, PGPException {
        var packets = new BcPGPObjectFactory(clear);
        Object packet = next(packets);
        if (packet instanceof PGPCompressedData compressed) {
            packets = new BcPGPObjectFactory(compressed.getDataStream());
            packet = next(packets);
        }
        Signature signature = signerKey == null ? null : Signature.announcedBy(packet, signerKey);
        if (packet instanceof PGPOnePassSignatureList) {
            packet = next(packets);
        }
        if (!(packet instanceof PGPLiteralData literal)) {
            throw new PGPException("it holds no file");
        }
        InputStream bytes = literal.getInputStream();
        return new Plain(signature == null ? bytes : signature.over(bytes), envelope, packets, signature);
    }

    private static @Nullable Object next(BcPGPObjectFactory packets) throws IOException {
        Object packet = packets.nextObject();
        return packet instanceof PGPMarker ? packets.nextObject() : packet;
    }

    private static BcPGPSecretKeyRingCollection secretKeys(SourceConfig.Pgp settings) throws PGPException {
        try {
            var keys = new BcPGPSecretKeyRingCollection(decoded(settings.privateKey()));
            if (keys.size() == 0) {
                throw new IOException("no key");
            }
            return keys;
        } catch (IOException | PGPException e) {
            throw new PGPException("the private key is not an ASCII-armored PGP secret key", e);
        }
    }

    private static BcPublicKeyDataDecryptorFactory unlock(PGPSecretKey key, SourceConfig.Pgp settings)
            throws PGPException {
        String passphrase =
                settings.passphrase() == null ? "" : settings.passphrase().reveal();
        try {
            return new BcPublicKeyDataDecryptorFactory(
                    key.extractPrivateKey(new BcPBESecretKeyDecryptorBuilder(new BcPGPDigestCalculatorProvider())
                            .build(passphrase.toCharArray())));
        } catch (PGPException e) {
            throw new PGPException("the passphrase does not open the private key", e);
        }
    }
}
