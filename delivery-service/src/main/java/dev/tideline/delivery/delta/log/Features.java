package dev.tideline.delivery.delta.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tideline.core.Json;
import dev.tideline.delivery.delta.log.Action.Metadata;
import dev.tideline.delivery.delta.log.Action.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds what a table asks of its writers beyond plain reader 1 and writer 2. */
public final class Features {
    private static final int NAMED_FEATURES = 7;
    private static final Set<String> OF_WRITER_2 = Set.of("appendOnly", "invariants");

    private Features() {}

    /** Each entry completes "the table has ...". */
    public static List<String> unsupported(Protocol protocol, Metadata metadata) {
        List<String> found = new ArrayList<>();
        ofProtocol(protocol).ifPresent(found::add);
        if (!metadata.partitionColumns().isEmpty()) {
            found.add("partitions by " + String.join(", ", metadata.partitionColumns()));
        }
        metadata.configuration()
                .forEach((name, value) -> ofProperty(name, value).ifPresent(found::add));
        for (JsonNode field : Json.read(metadata.schemaString(), JsonNode.class).path("fields")) {
            if (!field.path("nullable").asBoolean(true)
                    || field.path("metadata").has("delta.invariants")) {
                found.add("a constraint on the column " + field.path("name").asText());
            }
        }
        return found;
    }

    private static Optional<String> ofProtocol(Protocol protocol) {
        int writer = protocol.minWriterVersion();
        List<String> features = Objects.requireNonNullElse(protocol.writerFeatures(), List.of());
        boolean writable = writer <= 2 || (writer == NAMED_FEATURES && OF_WRITER_2.containsAll(features));
        if (protocol.minReaderVersion() <= 1 && writable) {
            return Optional.empty();
        }
        return Optional.of("the protocol reader " + protocol.minReaderVersion() + ", writer " + writer
                + (features.isEmpty() ? "" : " " + features));
    }

    private static Optional<String> ofProperty(String name, String value) {
        boolean binds = switch (name) {
            case "delta.appendOnly" -> Boolean.parseBoolean(value);
            case "delta.columnMapping.mode" -> !"none".equalsIgnoreCase(value);
            default -> name.startsWith("delta.constraints.");
        };
        return binds ? Optional.of("the property " + name) : Optional.empty();
    }
}
