package dev.tideline.planner.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.tideline.core.Json;
import dev.tideline.runtime.http.Refusal;
import org.jspecify.annotations.Nullable;

/** Reads request bodies strictly: a misspelt "tables" must not turn a small reload into one of everything. */
final class Bodies {
    private Bodies() {}

    static <T> T read(@Nullable String body, Class<T> type) {
        try {
            T value = Json.MAPPER
                    .readerFor(type)
                    .with(
                            DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                            DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(body == null || body.isBlank() ? "{}" : body);
            if (value == null) {
                throw Refusal.badRequest("The body must be a JSON object.");
            }
            return value;
        } catch (UnrecognizedPropertyException e) {
            throw Refusal.badRequest(
                    "Unknown field " + e.getPropertyName() + ". The fields are " + e.getKnownPropertyIds() + ".");
        } catch (JsonProcessingException e) {
            throw Refusal.badRequest("The body is not the JSON that this call takes: " + e.getOriginalMessage());
        }
    }
}
