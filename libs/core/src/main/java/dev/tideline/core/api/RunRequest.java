package dev.tideline.core.api;

import dev.tideline.core.event.TablePlanned;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code POST /api/runs}. Every field may be left out. The run covers the union of the named tables,
 * groups and sources, or everything if none is named.
 *
 * @param key a repeated trigger with the same key gets the first one's run
 * @param force extract tables that are not due, too
 */
public record RunRequest(
        @Nullable String key,
        List<String> tables,
        List<String> groups,
        List<String> sources,
        boolean force,
        TablePlanned.Instruction instruction) {

    public RunRequest {
        tables = Objects.requireNonNullElse(tables, List.of());
        groups = Objects.requireNonNullElse(groups, List.of());
        sources = Objects.requireNonNullElse(sources, List.of());
        instruction = Objects.requireNonNullElse(instruction, TablePlanned.Instruction.NONE);
    }

    public static RunRequest whatIsDue(@Nullable String key) {
        return new RunRequest(key, List.of(), List.of(), List.of(), false, TablePlanned.Instruction.NONE);
    }

    public boolean coversEverything() {
        return tables.isEmpty() && groups.isEmpty() && sources.isEmpty();
    }
}
