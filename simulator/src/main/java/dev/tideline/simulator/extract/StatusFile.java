package dev.tideline.simulator.extract;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The one line of JSON that says how each store fared. */
final class StatusFile {
    private static final DateTimeFormatter RUN_DATE = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private StatusFile() {}

    static String of(List<Outcome> outcomes, Pod pod) {
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        ArrayNode statuses = root.putArray("statuses");
        outcomes.forEach(outcome -> describe(outcome, statuses.addObject(), pod));
        return root.toString();
    }

    private static void describe(Outcome outcome, ObjectNode entry, Pod pod) {
        long seconds = pod.stores()
                .find(outcome.store())
                .map(store -> pod.scaled(store.duration()).toSeconds())
                .orElse(0L);
        entry.put("name", outcome.store())
                .put("code", outcome.store())
                .put("status", outcome.status().name())
                .put("errorMessage", outcome.message().isEmpty() ? null : outcome.message())
                .put("runDate", RUN_DATE.format(outcome.runDate()))
                .put("connDurationInSec", 0)
                .put("metadataDurationInSec", seconds / 2)
                .put("queryDurationInSec", seconds - seconds / 2)
                .put("readDurationInSec", 0)
                .put("extractDurationInSec", 0)
                .put("uploadDurationInSec", 0)
                .put("totalDurationInSec", seconds)
                .put("rowCount", outcome.reportedRows());
        if (!pod.has(Variant.OLD_STATUS_LAYOUT)) {
            List<ProducedFile> files = outcome.files().stream()
                    .filter(file -> file.content().holdsRows())
                    .toList();
            entry.put("filesCount", files.size())
                    .put(
                            "filesSize",
                            files.stream().mapToLong(ProducedFile::size).sum());
        }
    }
}
