package dev.tideline.planner.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tideline.core.Json;
import dev.tideline.core.config.TableDefinition;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A definition as {@code lookup} holds it: the fields that people query have columns, and the rest is JSON. */
@Embeddable
record DefinitionColumns(
        @Column(name = "table_dest") String name,
        @Column(name = "table_src") String object,
        String source,
        @Column(name = "table_group") String group,
        @Column(name = "primary_key") @Nullable String key,
        @Column(name = "watermark_column") @Nullable String watermark,
        @Column(name = "frequency_in_hours") @Nullable Double hours,
        @Column(name = "enable_flag") boolean enabled,
        String settings) {
    private static final double MILLIS_PER_HOUR = 3_600_000;

    static DefinitionColumns of(TableDefinition table) {
        ObjectNode rest = Json.MAPPER.valueToTree(table);
        rest.remove(List.of("name", "object", "source", "group", "key", "watermark", "every", "enabled"));
        return new DefinitionColumns(
                table.name(),
                table.object(),
                table.source(),
                table.group(),
                table.key().isEmpty() ? null : String.join(",", table.key()),
                table.watermark(),
                table.every() == null ? null : table.every().toMillis() / MILLIS_PER_HOUR,
                table.enabled(),
                rest.toString());
    }

    TableDefinition toDefinition() {
        ObjectNode table = Json.read(settings, ObjectNode.class)
                .put("name", name)
                .put("object", object)
                .put("source", source)
                .put("group", group)
                .put("watermark", watermark)
                .put(
                        "every",
                        hours == null
                                ? null
                                : Duration.ofMillis(Math.round(hours * MILLIS_PER_HOUR))
                                        .toString())
                .put("enabled", enabled);
        table.set("key", Json.MAPPER.valueToTree(key == null ? List.of() : List.of(key.split(","))));
        return Json.MAPPER.convertValue(table, TableDefinition.class);
    }
}
