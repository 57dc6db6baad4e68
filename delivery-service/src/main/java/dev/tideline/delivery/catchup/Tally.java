package dev.tideline.delivery.catchup;

import dev.tideline.core.Problem;
import dev.tideline.core.batch.Manifest;
import dev.tideline.core.batch.RowCounts;
import dev.tideline.delivery.destination.Receipt;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sum of what a push has applied, kept across its attempts. */
public record Tally(int batches, long rows, @Nullable RowCounts counts, List<Problem> warnings) {
    public static final Tally NOTHING = new Tally(0, 0, null, List.of());

    Tally plus(Manifest batch, Receipt receipt) {

        return new Tally(batches + 1, rows + batch.dataRows(), counts, warnings).plus(receipt);
    }

    Tally plus(Receipt receipt) {
        return new Tally(
                batches,
                rows,
                Stream.concat(Stream.ofNullable(counts), Stream.ofNullable(receipt.counts()))
                        .reduce(RowCounts::plus)
                        .orElse(null),
                Stream.concat(warnings.stream(), receipt.warnings().stream())
                        .distinct()
                        .toList());
    }
}
