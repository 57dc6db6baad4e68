package dev.tideline.delivery.delta.log;

import dev.tideline.core.Json;
import dev.tideline.storage.StoredJson;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** One numbered file of the log. */
public record Commit(long version, String text) {
    public static Commit of(long version, List<Action> actions) {
        return new Commit(
                version,
                actions.stream().map(action -> Json.write(action) + "\n").collect(Collectors.joining()));
    }

    public List<Action> actions() {
        return text.lines()
                .filter(line -> !line.isBlank())
                .map(line -> StoredJson.parse(
                        LogFile.commitName(version), line.getBytes(StandardCharsets.UTF_8), Action.class))
                .toList();
    }

    /** Tells this commit from one of the same number in a table that was dropped and made again. */
    public UUID digest() {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
    }
}
