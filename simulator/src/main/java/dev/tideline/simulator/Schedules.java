package dev.tideline.simulator;

import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.ess.Scheduler;
import dev.tideline.simulator.extract.Extractor;
import dev.tideline.simulator.extract.Order;
import dev.tideline.simulator.extract.ProducedFile;
import dev.tideline.simulator.extract.Selection;
import dev.tideline.simulator.extract.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Fusion's own schedules, which write extracts that nobody asked for over the wire. */
final class Schedules {
    private final Pod pod;
    private final Scheduler scheduler;
    private final Extractor extractor;
    private long lastSecond;

    Schedules(Pod pod, Scheduler scheduler, Extractor extractor) {
        this.pod = pod;
        this.scheduler = scheduler;
        this.extractor = extractor;
    }

    synchronized List<ProducedFile> run(Drop drop, Target target) {
        List<Selection> selections = drop.stores().stream()
                .map(name -> Selection.whole(pod.stores().get(name).name()))
                .toList();
        if (!drop.incremental()) {
            selections.forEach(selection -> scheduler.globalExtractDates().remove(selection.store()));
        }
        var files = new ArrayList<ProducedFile>();
        Target recording = file -> {
            target.add(file);
            files.add(file);
        };
        awaitNewSecond();
        try {
            extractor
                    .extract(new Order(
                            scheduler.nextRequestId(),
                            0,
                            drop.type(),
                            selections,
                            scheduler.globalExtractDates(),
                            recording,
                            pod.has(Variant.GZIP),
                            Order.GIGABYTE,
                            drop.statusFile()))
                    .publish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        lastSecond = pod.clock().now().getEpochSecond();
        return files;
    }

    /** Names are all that orders two runs, and they count in seconds. */
    private void awaitNewSecond() {
        while (pod.clock().now().getEpochSecond() <= lastSecond) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }
}
