package dev.tideline.simulator.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tideline.simulator.extract.Selection;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * An extract job.
 *
 * @param lastExtractDates by store; each successful data extract moves its own
 * @param definitions each store's entry as it was sent, which GET returns
 */
public record Job(
        long id,
        String name,
        String description,
        List<Selection> selections,
        Map<String, Instant> lastExtractDates,
        List<JsonNode> definitions) {
    public List<String> stores() {
        return selections.stream().map(Selection::store).toList();
    }
}
