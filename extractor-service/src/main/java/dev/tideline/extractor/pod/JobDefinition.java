package dev.tideline.extractor.pod;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tideline.core.Json;
import java.util.List;

/**
 * What a Fusion job extracts.
 *
 * @param filter empty for all rows
 * @param columns empty for those that the store selects, which lets a new column through
 */
public record JobDefinition(String object, String filter, List<DataStore.Attribute> columns) {
    ObjectNode toJson(String name) {
        ObjectNode job = Json.MAPPER
                .createObjectNode()
                .put("name", name)
                .put("description", "Made by Tideline. Do not run, edit or delete it.")
                .putNull("schedules");
        ObjectNode store = job.putArray("dataStores")
                .addObject()
                .put("groupNumber", 1)
                .put("groupItemPriority", 1)
                .putObject("dataStoreMeta")
                .put("dataStoreKey", object)
                .put("filters", filter.isEmpty() ? null : filter)
                .put("isSilentError", false)
                .put("isEffectiveDateDisabled", false)
                .put("useUnionForIncremental", false);
        for (DataStore.Attribute column : columns) {
            store.withArrayProperty("columns")
                    .addObject()
                    .put("name", column.name())
                    .put("isPopulate", true)
                    .put("isPrimaryKey", column.key())
                    .put("isLastUpdateDate", column.lastUpdate());
        }
        return job;
    }
}
