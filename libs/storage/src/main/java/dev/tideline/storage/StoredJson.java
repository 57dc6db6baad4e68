package dev.tideline.storage;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.Json;
import java.io.IOException;
import java.util.Optional;

/** Reads Tideline's own stored records, so that a damaged one is named rather than met as a parser's error. */
public final class StoredJson {
    private StoredJson() {}

    public static <T> T parse(String key, byte[] json, Class<T> type) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(json, type))
                    .orElseThrow(() -> new IOException("It holds no record."));
        } catch (IOException e) {
            String reason = e.getCause() instanceof Failure failure ? failure.getMessage() : "It is damaged.";
            throw new Failure(ErrorCode.UNKNOWN_FORMAT, key + " cannot be read. " + reason, e);
        }
    }
}
