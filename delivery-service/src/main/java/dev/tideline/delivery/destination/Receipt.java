package dev.tideline.delivery.destination;

import dev.tideline.core.Problem;
import dev.tideline.core.batch.RowCounts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a write did.
 *
 * @param counts absent where rows are not merged
 */
public record Receipt(@Nullable RowCounts counts, List<Problem> warnings) {
    public static final Receipt COPIED = new Receipt(null, List.of());
}
