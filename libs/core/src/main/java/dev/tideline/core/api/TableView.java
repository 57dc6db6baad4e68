package dev.tideline.core.api;

import dev.tideline.core.config.TableDefinition;
import dev.tideline.core.run.TableStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A table of the catalog with its last outcome.
 *
 * @param highWatermark the greatest watermark that every destination holds
 */
public record TableView(
        TableDefinition definition,
        boolean paused,
        @Nullable TableStatus status,
        @Nullable String error,
        @Nullable String lastRun,
        @Nullable Instant startedOn,
        @Nullable Instant endedOn,
        @Nullable String highWatermark) {}
