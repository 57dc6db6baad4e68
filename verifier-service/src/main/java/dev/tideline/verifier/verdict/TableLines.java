package dev.tideline.verifier.verdict;

import dev.tideline.core.api.Report;
import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.batch.RowCounts;
import dev.tideline.core.config.TableDefinition;
import dev.tideline.core.event.Delivered;
import dev.tideline.core.event.Fired;
import dev.tideline.core.run.TableProgress;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A table's line of the report: the sum of its passes. */
final class TableLines {
    private TableLines() {}

    static Report.Table of(TableProgress table) {
        List<Fired> extracts = table.state().extracts();
        Fired.Landed landed = extracts.stream().map(Fired::landed).reduce(Fired.Landed.NOTHING, Fired.Landed::plus);
        TableDefinition definition = table.planned().definition();
        BatchRef head = table.head();
        return new Report.Table(
                table.name(),
                definition.group(),
                table.planned().sourceType(),
                definition.object(),
                table.status(),
                landed.full(),
                landed.rows(),
                landed.keys(),
                landed.files(),
                landed.bytes(),
                proof(landed),
                head == null ? null : head.number(),
                landed.highWatermark(),
                seconds(extracts.stream().map(Fired::took).reduce(Duration.ZERO, Duration::plus)),
                table.deliveries().keySet().stream()
                        .map(destination -> delivery(table, destination))
                        .toList());
    }

    static double seconds(Duration duration) {
        return duration.toMillis() / 1000.0;
    }

    private static Report.Proof proof(Fired.Landed landed) {
        if (landed.batches() == 0) {
            return Report.Proof.NONE;
        }
        return landed.countConfirmed() ? Report.Proof.COUNT : Report.Proof.CHECKSUM;
    }

    private static Report.Delivery delivery(TableProgress table, String destination) {
        List<Delivered.Applied> passes = table.state().appliedAt(destination);
        return new Report.Delivery(
                destination,
                table.statusAt(destination),
                passes.stream().mapToInt(Delivered.Applied::batches).sum(),
                passes.stream().mapToLong(Delivered.Applied::rows).sum(),
                passes.stream()
                        .flatMap(pass -> Stream.ofNullable(pass.counts()))
                        .reduce(RowCounts::plus)
                        .orElse(null));
    }
}
