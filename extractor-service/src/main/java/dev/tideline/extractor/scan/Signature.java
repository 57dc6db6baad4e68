package dev.tideline.extractor.scan;

import dev.tideline.core.config.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.io.input.TeeInputStream;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPOnePassSignature;
import org.bouncycastle.openpgp.PGPOnePassSignatureList;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.bc.BcPGPPublicKeyRingCollection;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentVerifierBuilderProvider;
import org.jspecify.annotations.Nullable;

/** Fusion's signature on a PGP message: announced before the file, and given after it. */
record Signature(PGPOnePassSignature announced) {
    static Signature announcedBy(@Nullable Object packet, Secret signerKey) throws PGPException {
        if (!(packet instanceof PGPOnePassSignatureList signatures)) {
            throw new PGPException("it is not signed, and the source asks for a signature");
        }
        BcPGPPublicKeyRingCollection keys = publicKeys(signerKey);
        for (PGPOnePassSignature announced : signatures) {
            PGPPublicKey key = keys.getPublicKey(announced.getKeyID());
            if (key != null) {
                announced.init(new BcPGPContentVerifierBuilderProvider(), key);
                return new Signature(announced);
            }
        }
        throw new PGPException("it is signed by another key than the source names");
    }

    static BcPGPPublicKeyRingCollection publicKeys(Secret signerKey) throws PGPException {
        try {
            return new BcPGPPublicKeyRingCollection(Decrypter.decoded(signerKey));
        } catch (IOException | PGPException e) {
            throw new PGPException("the signer's key is not an ASCII-armored PGP public key", e);
        }
    }

    InputStream over(InputStream file) {
        return new TeeInputStream(file, new OutputStream() {
            @Override
            public void write(int value) {
                announced.update((byte) value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                announced.update(bytes, offset, length);
            }
        });
    }

    void verify(@Nullable Object packet) throws PGPException {
        if (packet instanceof PGPSignatureList signatures) {
            for (PGPSignature signature : signatures) {
                if (signature.getKeyID() == announced.getKeyID() && announced.verify(signature)) {
                    return;
                }
            }
        }
        throw new PGPException("its signature does not match");
    }
}
