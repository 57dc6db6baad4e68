package dev.tideline.delivery.catchup;

import dev.tideline.core.batch.Manifest;
import dev.tideline.core.config.TableDefinition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the batches that know better than a late one: every later increment, and the latest key extract. */
final class LaterExtracts {
    private LaterExtracts() {}

    static List<Manifest> of(Manifest late, TableDefinition table, BatchLog log) {
        if (!late.late() || late.kind() != Manifest.Kind.CHANGES) {
            return List.of();
        }
        List<Manifest> later = Stream.iterate(
                        before(late, log), Optional::isPresent, batch -> before(batch.orElseThrow(), log))
                .map(Optional::orElseThrow)
                .takeWhile(batch -> batch.late() || batch.startedAt().isAfter(late.startedAt()))
                .filter(batch -> batch.startedAt().isAfter(late.startedAt()) && log.hasFiles(batch))
                .toList();
        Optional<Manifest> keys = later.stream()
                .filter(batch -> batch.kind() == Manifest.Kind.KEYS
                        && table.deletes() != TableDefinition.Deletes.OFF
                        && !batch.startedAt().isBefore(late.endedAt()))
                .max(Comparator.comparing(Manifest::startedAt));
        return Stream.concat(later.stream().filter(batch -> batch.kind() == Manifest.Kind.CHANGES), keys.stream())
                .toList();
    }

    private static Optional<Manifest> before(Manifest batch, BatchLog log) {
        return Optional.ofNullable(batch.predecessor()).flatMap(log::find);
    }
}
