package dev.tideline.extractor.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tideline.core.Json;
import dev.tideline.core.Problem;
import dev.tideline.core.config.TableDefinition;
import dev.tideline.core.event.Due;
import dev.tideline.extractor.log.TableLog;
import dev.tideline.storage.Landing;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One extract of one table, for the length of a step. */
public final class Extract {
    private final Due due;
    private final TableLog log;
    private final Set<Problem> warnings;
    private @Nullable JsonNode memo;

    /** What one step hands to the next. A crash may set it back by a step. */
    public record Carried(@Nullable JsonNode memo, List<Problem> warnings) {
        public static final Carried NOTHING = new Carried(null, List.of());
    }

    public Extract(Due due, Landing landing, Carried carried, Runnable fence) {
        this(due, true, landing, carried, fence);
    }

    /**
     * @param decoded whether a destination reads the rows, rather than all taking the files as they are
     * @param fence throws if another worker has taken the extract over
     */
    public Extract(Due due, boolean decoded, Landing landing, Carried carried, Runnable fence) {
        this.due = due;
        this.log = new TableLog(landing, due, decoded, fence);
        this.warnings = new LinkedHashSet<>(carried.warnings());
        this.memo = carried.memo();
    }

    public Due due() {
        return due;
    }

    public String id() {
        return due.extract();
    }

    public TableDefinition table() {
        return due.definition();
    }

    public TableLog log() {
        return log;
    }

    public void warn(Problem warning) {
        if (warnings.size() < 20) {
            warnings.add(warning);
        }
    }

    public <T> Optional<T> memo(Class<T> type) {
        return Optional.ofNullable(memo).map(json -> Json.MAPPER.convertValue(json, type));
    }

    public void remember(Object value) {
        memo = Json.MAPPER.valueToTree(value);
    }

    public Carried carried() {
        return new Carried(memo, List.copyOf(warnings));
    }
}
