package dev.tideline.extractor.bicc;

import dev.tideline.core.Durations;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.batch.BatchFile;
import dev.tideline.extractor.fusion.StoreStatus;
import dev.tideline.extractor.pod.JobDefinition;
import dev.tideline.extractor.pod.Scheduler;
import dev.tideline.extractor.pod.Transcript;
import dev.tideline.extractor.scan.Content;
import dev.tideline.extractor.scan.FileScanner;
import dev.tideline.extractor.scan.Tally;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Extracts a store's last day with a throwaway job, and lands nothing. Someone is waiting for it, so it does sleep. */
record Probe(Site site, Transcript transcript, Selection selection) {
    private static final Duration LONGEST = Duration.ofMinutes(5);

    void run() {
        String object = selection.table().object();
        site.pod().api().store(object);
        String name = "TL_PROBE_" + Lineage.suffix();
        JobDefinition lastDay = selection
                .jobFrom(site.clock().instant().minus(Duration.ofDays(1)))
                .orElseGet(() -> selection.job(Content.ROWS));
        String job = site.pod().api().saveJob(name, lastDay);
        try {
            var floor = new Shelf.Floor(site.shelf().level(), List.of());
            String request = site.submit(job, object, Content.ROWS, "Tideline check");
            awaitSuccess(request);
            read(new Outputs.Wanted(job, request, object, Content.ROWS, floor));
        } finally {
            site.retire(job, name);
        }
    }

    private void awaitSuccess(String request) {
        Scheduler scheduler = site.pod().scheduler();
        Duration limit = Durations.min(LONGEST, site.config().timeout());
        Scheduler.State state = await(limit, () -> scheduler.state(request), Scheduler.State::ended);
        if (!state.ended()) {
            await(LONGEST, () -> scheduler.cancel(request), ended -> ended);
            throw new Failure(
                    ErrorCode.EXTRACT_TIMED_OUT, "The probe did not end within " + Durations.format(limit) + ".");
        }
        String message =
                scheduler.detail(request).map(Scheduler.Detail::message).orElse("");
        if (!state.succeeded()) {
            throw new Failure(ErrorCode.EXTRACT_FAILED, "The probe ended in " + state.name() + ". " + message);
        }
    }

    private void read(Outputs.Wanted wanted) {
        Outputs.Output output = await(
                site.polling().waitForManifest(),
                () -> site.outputs().find(wanted, true),
                found -> found.manifest().isPresent());
        if (output.status().filter(StoreStatus::failed).isPresent()) {
            throw output.status().get().failure();
        }
        Outputs.Listed manifest = output.manifest()
                .orElseThrow(() -> new Failure(ErrorCode.FILE_MISSING, "No manifest of the probe appeared."));
        var tally = new Tally(null);
        List<BatchFile> files = manifest.lines().stream()
                .map(line -> site.scanner()
                        .scan(site.shelf().open(line), line.md5(), Content.ROWS, tally, FileScanner::nowhere)
                        .file())
                .toList();
        files.forEach(file -> transcript.add(
                () -> "< " + file.name() + ": " + file.size() + " bytes, " + file.rows() + " rows, MD5 as listed"));
        output.status().ifPresent(status -> status.confirms(files, 0));
    }

    /** The first answer that is final, or the last within the limit. */
    private <T> T await(Duration limit, Supplier<T> look, Predicate<T> isFinal) {
        Instant start = site.clock().instant();
        T answer = look.get();
        while (!isFinal.test(answer) && site.since(start).compareTo(limit) < 0) {
            LockSupport.parkNanos(site.polling().pause(site.since(start), null).toNanos());
            answer = look.get();
        }
        return answer;
    }
}
