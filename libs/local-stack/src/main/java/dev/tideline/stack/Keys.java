package dev.tideline.stack;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Passwords and API keys. */
final class Keys {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Keys() {}

    static String random() {
        byte[] key = new byte[24];
        RANDOM.nextBytes(key);
        return HexFormat.of().formatHex(key);
    }
}
