package dev.tideline.core.config;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The last guard against a server or a library that echoes a secret in its error text. */
final class Redaction {
    static final String MASK = "***";

    /** Masking anything shorter would garble ordinary words, and so give the secret away. */
    private static final int SHORTEST = 8;

    private static final Pattern AZURE_SECRET = Pattern.compile("(?i)\\b(sig=|AccountKey=)[^&;\\s\"']+");
    private static final Set<String> REVEALED = ConcurrentHashMap.newKeySet();

    private Redaction() {}

    static String remember(String secret) {
        if (secret.length() >= SHORTEST) {
            REVEALED.add(secret);
        }
        return secret;
    }

    static String apply(String text) {
        String masked = text;
        for (String secret : REVEALED) {
            masked = masked.replace(secret, MASK);
        }
        return AZURE_SECRET.matcher(masked).replaceAll("$1" + MASK);
    }
}
