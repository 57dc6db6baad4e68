package dev.tideline.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that users read and type in lower case. */
public interface Word {
    String name();

    @JsonValue
    default String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
