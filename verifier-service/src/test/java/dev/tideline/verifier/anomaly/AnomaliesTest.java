package dev.tideline.verifier.anomaly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AnomaliesTest {
    @Test
    void theSameLargeCountUnderAStillWatermarkIsFrozen() {
        assertThat(anomaly("still", 5_000, 5_000, 5_000)).contains(ErrorCode.FROZEN_WATERMARK);
        assertThat(anomaly("still", 5_000, 5_000)).isEmpty();
        assertThat(anomaly("moved", 5_000, 5_000, 5_000)).isEmpty();
        assertThat(anomaly("still", 12, 12, 12)).isEmpty();
    }

    @Test
    void tenTimesTheUsualIsASpikeUnlessItHasHappenedLately() {
        assertThat(anomaly("moved", 100, 120, 90, 2_000)).contains(ErrorCode.ROW_SPIKE);
        assertThat(anomaly("moved", 100, 1_800, 90, 2_000)).isEmpty();
        assertThat(anomaly("moved", 1, 2, 1, 60)).isEmpty();
    }

    @Test
    void zeroIsSuddenOnlyInATableThatAlwaysBroughtRows() {
        assertThat(anomaly("still", 100, 120, 90, 0)).contains(ErrorCode.SUDDEN_ZERO);
        assertThat(anomaly("still", 100, 0, 90, 0)).isEmpty();
    }

    private static Optional<ErrorCode> anomaly(String latestWatermark, long... counts) {
        List<Increment> earlier = LongStream.of(counts)
                .limit(counts.length - 1L)
                .mapToObj(rows -> new Increment("earlier", rows, "still"))
                .toList();
        return Anomalies.in(new Increment("latest", counts[counts.length - 1], latestWatermark), earlier)
                .map(Problem::code);
    }
}
