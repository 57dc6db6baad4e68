package dev.tideline.core.event;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import dev.tideline.core.batch.RowCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of one try at bringing a destination up to a run's head. It follows the archiving of what all destinations have.
 *
 * @param attempt counts from 1; the highest one holds
 */
public record Delivered(
        String run, Instant at, String table, Pass pass, String destination, int attempt, Outcome outcome)
        implements TableEvent {
    /** How long delivery keeps retrying a failed push by itself. After that, the next run takes it up. */
    public static final Duration RETRY_WINDOW = Duration.ofHours(6);

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Applied.class, name = "applied"),
        @JsonSubTypes.Type(value = NeedsFull.class, name = "needs-full"),
        @JsonSubTypes.Type(value = Failed.class, name = "failed")
    })
    public sealed interface Outcome {}

    /**
     * The cursor is at the head, or past it.
     *
     * @param batches how many were applied to get there, perhaps none
     * @param rows their data rows
     * @param counts absent where rows are not merged
     * @param findings warnings, and a held delete
     * @param reloadReason why the table should be loaded in full after the regular work, if it should
     */
    public record Applied(
            int batches,
            long rows,
            @Nullable RowCounts counts,
            List<Problem> findings,
            @Nullable String reloadReason) implements Outcome {
        public boolean holdsDelete() {
            return findings.stream().anyMatch(finding -> finding.code() == ErrorCode.DELETE_HELD);
        }
    }

    /**
     * The cursor is missing, unknown or void, and the source can extract again.
     *
     * @param above the cursor's number, or 0
     */
    public record NeedsFull(long above, String reason) implements Outcome {}

    public record Failed(Problem problem) implements Outcome {}

    @Override
    public Topic topic() {
        return Topic.DELIVERED;
    }

    @Override
    public String identity() {
        return "delivered/" + table + "/" + pass + "/" + destination + "/" + attempt;
    }
}
