package dev.tideline.simulator.extract;

import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A finished extract whose files are yet to be published. */
public final class Run {
    private final Pod pod;
    private final Order order;
    private final FileNames names;
    private final Spool spool;
    private final List<Outcome> outcomes;
    private final boolean error;
    private final Consumer<ProducedFile> observer;

    Run(
            Pod pod,
            Order order,
            FileNames names,
            Spool spool,
            List<Outcome> outcomes,
            boolean error,
            Consumer<ProducedFile> observer) {
        this.pod = pod;
        this.order = order;
        this.names = names;
        this.spool = spool;
        this.outcomes = outcomes;
        this.error = error;
        this.observer = observer;
    }

    public boolean endedInError() {
        return error;
    }

    public boolean anyStoreFailed() {
        return outcomes.stream().anyMatch(Outcome::failed);
    }

    /** Hands over rows, then status files, then manifests, and moves the last extract dates. */
    public void publish() throws IOException {
        Map<String, String> manifests = new LinkedHashMap<>();
        Instant now = pod.clock().now();
        for (Content content : order.type().contents()) {
            List<Outcome> half = outcomes.stream()
                    .filter(outcome -> outcome.content() == content)
                    .toList();
            // Where a manifest's name does not tell data from keys, one manifest lists both.
            manifests.merge(names.manifest(content, now), publishRows(half), String::concat);
            if (writesStatusFile()) {
                add(spool.write(names.status(content), Content.STATUS, order.requestId(), StatusFile.of(half, pod)));
            }
        }
        moveLastExtractDates();
        if (writesManifest()) {
            for (var manifest : manifests.entrySet()) {
                add(spool.write(
                        manifest.getKey(),
                        Content.MANIFEST,
                        order.requestId(),
                        "PLV_KEY=FUSION_13_0\n" + manifest.getValue()));
            }
        }
    }

    private String publishRows(List<Outcome> half) throws IOException {
        var lines = new StringBuilder();
        for (Outcome outcome : half) {
            for (ProducedFile file : removed(outcome) ? List.<ProducedFile>of() : outcome.files()) {
                lines.append(manifestLine(file)).append('\n');
                if (!file.content().holdsRows() || !pod.faults().strikes(Fault.LOST_FILE, List.of(file.store()))) {
                    add(file);
                }
            }
        }
        return lines.toString();
    }

    private String manifestLine(ProducedFile file) {
        String name = pod.has(Variant.FULL_NAMES_IN_MANIFEST) ? file.name() : FileNames.shortName(file.store());
        return order.target().documentId(file).map(id -> name + ";" + id).orElse(file.name()) + ";" + file.md5();
    }

    private void moveLastExtractDates() {
        outcomes.stream()
                .filter(outcome -> outcome.content() == Content.DATA && !outcome.failed())
                .filter(outcome -> !(removed(outcome) && pod.has(Variant.FAILURE_ROLLS_BACK_DATES)))
                .forEach(outcome -> order.lastExtractDates().put(outcome.store(), outcome.runDate()));
    }

    /** Without Silent Error, one store's failure takes the files of all the others with it. */
    private boolean removed(Outcome outcome) {
        return !outcome.failed()
                && outcomes.stream()
                        .filter(Outcome::failed)
                        .anyMatch(failed -> order.selections().stream()
                                .anyMatch(selection ->
                                        selection.store().equals(failed.store()) && !selection.silentError()));
    }

    private boolean writesStatusFile() {
        return order.statusFile()
                && !(order.target().isUcm() && pod.has(Variant.NO_STATUS_FILE_IN_UCM))
                && (!error || pod.has(Variant.ERROR_LEAVES_STATUS_FILE));
    }

    private boolean writesManifest() {
        return error
                ? pod.has(Variant.ERROR_LEAVES_MANIFEST)
                : !pod.faults().strikes(Fault.LOST_MANIFEST, order.stores());
    }

    private void add(ProducedFile file) throws IOException {
        observer.accept(file);
        order.target().add(file);
    }
}
