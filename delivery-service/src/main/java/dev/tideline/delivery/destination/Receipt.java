package dev.tideline.delivery.destination;

import dev.tideline.core.Problem;
import dev.tideline.core.batch.RowCounts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a write did.
 *
 * @param counts absent where rows are not merged
 * @param reloadReason why only a full load can make the table whole, such as a new column that old rows lack
 */
public record Receipt(
        @Nullable RowCounts counts,
        List<Problem> warnings,
        @Nullable String reloadReason) {
    public static final Receipt COPIED = new Receipt(null, List.of(), null);
}
