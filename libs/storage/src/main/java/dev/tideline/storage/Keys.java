package dev.tideline.storage;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The one rule for keys, so that none can leave a store's root and each means the same in every store. */
public final class Keys {
    private static final Pattern FORBIDDEN = Pattern.compile("[\\\\\\p{Cntrl}]");

    private Keys() {}

    public static String checked(String key) {
        boolean strays = Arrays.stream(key.split("/", -1))
                .anyMatch(part -> part.isEmpty() || part.equals(".") || part.equals(".."));
        if (strays || FORBIDDEN.matcher(key).find()) {
            throw new Failure(
                    ErrorCode.BAD_TABLE,
                    "\"" + FORBIDDEN.matcher(key).replaceAll("?")
                            + "\" cannot name a stored file: it has an empty part,"
                            + " a part of dots, a backslash or a control character.");
        }
        return key;
    }

    /** A prefix may be empty, and may end anywhere in a key. */
    public static String checkedPrefix(String prefix) {
        checked(prefix + "*");
        return prefix;
    }
}
