package dev.tideline.delivery.delta;

import java.util.UUID;
import java.util.regex.Pattern;

/** Names by which Tideline knows its own files, even those that no commit mentions. */
final class FileNames {
    private static final Pattern OWN = Pattern.compile("(tideline|_tideline/keys)-[-0-9a-f]{36}\\.parquet");

    private FileNames() {}

    static String data() {
        return "tideline-" + UUID.randomUUID() + ".parquet";
    }

    /** Readers and VACUUM pass over a folder whose name starts with an underscore. */
    static String keys() {
        return "_tideline/keys-" + UUID.randomUUID() + ".parquet";
    }

    static boolean isOwn(String name) {
        return OWN.matcher(name).matches();
    }
}
