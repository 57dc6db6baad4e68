package dev.tideline.extractor.fusion;

import dev.tideline.extractor.scan.Content;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a manifest or a status file says of its run. Any part may be absent.
 *
 * @param content rows or keys
 */
public record RunName(
        @Nullable Content content,
        @Nullable String job,
        @Nullable String request) {
    private static final Pattern KIND =
            Pattern.compile("(?i)_(DATA|PRIMARY_KEYS)(?![a-z])(?:_(\\d+)(?!\\d|_\\d{6}(?!\\d)))?");
    private static final Pattern REQUEST = Pattern.compile("(?i)REQUEST[_-](\\d+)");

    public static RunName of(String path) {
        String name = FileName.lastPart(path);
        Matcher request = REQUEST.matcher(name);
        String requestId = request.find() ? request.group(1) : null;
        Matcher kind = KIND.matcher(name);
        if (!kind.find()) {
            return new RunName(null, null, requestId);
        }
        return new RunName(
                kind.group(1).equalsIgnoreCase("DATA") ? Content.ROWS : Content.KEYS, kind.group(2), requestId);
    }

    public boolean allows(Content wanted) {
        return content == null || content == wanted;
    }
}
