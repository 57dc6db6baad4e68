package dev.tideline.core.event;

import dev.tideline.core.Problem;
import dev.tideline.core.batch.BatchFile;
import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.Manifest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of an extract. Batches may have landed before a failure.
 *
 * @param head the newest batch of the table's log, absent while the log is empty
 * @param took how long the source needed for the data, without one-off work such as making a job
 */
public record Fired(
        String run,
        Instant at,
        String table,
        Pass pass,
        String extract,
        @Nullable BatchRef head,
        Landed landed,
        Duration took,
        @Nullable Problem failure,
        List<Problem> warnings)
        implements TableEvent {

    /**
     * The sum of the batches that an extract added.
     *
     * @param rows data rows; the keys of a key extract are counted apart
     * @param full whether one of them is a full extract
     * @param first whether one of them starts the log
     */
    public record Landed(
            int batches,
            int files,
            long bytes,
            long rows,
            long keys,
            boolean full,
            boolean first,
            boolean countConfirmed,
            @Nullable String highWatermark) {
        public static final Landed NOTHING = new Landed(0, 0, 0, 0, 0, false, false, true, null);

        public Landed plus(Manifest batch) {
            return plus(new Landed(
                    1,
                    batch.files().size(),
                    batch.files().stream().mapToLong(BatchFile::size).sum(),
                    batch.dataRows(),
                    batch.rows() - batch.dataRows(),
                    batch.kind() == Manifest.Kind.FULL,
                    batch.predecessor() == null,
                    batch.countConfirmed(),
                    batch.highWatermark()));
        }

        public Landed plus(Landed later) {
            return new Landed(
                    batches + later.batches,
                    files + later.files,
                    bytes + later.bytes,
                    rows + later.rows,
                    keys + later.keys,
                    full || later.full,
                    first || later.first,
                    countConfirmed && later.countConfirmed,
                    later.batches > 0 ? later.highWatermark : highWatermark);
        }
    }

    @Override
    public Topic topic() {
        return Topic.FIRED;
    }

    @Override
    public String identity() {
        return "fired/" + table + "/" + pass;
    }
}
