package dev.tideline.extractor.bicc;

import dev.tideline.core.Durations;
import dev.tideline.core.config.SourceConfig;
import dev.tideline.core.config.TableDefinition;
import dev.tideline.core.event.Due;
import dev.tideline.extractor.pod.Refusals;
import dev.tideline.extractor.pod.Transcript;
import dev.tideline.extractor.scan.Content;
import dev.tideline.extractor.source.Checkup;
import dev.tideline.extractor.source.Extract;
import dev.tideline.extractor.source.Source;
import dev.tideline.extractor.source.Step;
import dev.tideline.storage.Landing;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Extracts from a Fusion pod: a table's rows, and then its keys if they are due. */
public final class BiccSource implements Source {
    /** A daily trigger that comes a little early must not put a daily key extract off to the next day. */
    private static final Duration EARLIEST_TRIGGER = Duration.ofMinutes(5);

    private static final int RUNS_KEPT = 64;

    private final Site site;
    private final Lineage lineage;
    private final Refusals refusals;
    private final Deque<String> recentRuns = new ArrayDeque<>();

    public BiccSource(
            SourceConfig.Bicc config, Landing landing, Refusals refusals, Consumer<RetiredJob> retire, Clock clock) {
        this.site = Site.of(config, refusals, retire, clock, Transcript.NONE);
        this.lineage = new Lineage(config.name(), site.pod().api(), landing.notes(), clock);
        this.refusals = refusals;
    }

    @Override
    public Step advance(Extract extract) {
        distrustLoginAtNewRun(extract.due());
        var rows = new Track(extract, Content.ROWS);
        var keys = new Track(extract, Content.KEYS);
        return run(extract, rows, keys)
                .or(() -> keysAreDue(extract, rows, keys) ? run(extract, keys, rows) : Optional.empty())
                .orElseGet(() -> new Step.Done(rows.last().orElseThrow().took(), null));
    }

    @Override
    public boolean stop(Extract extract) {
        return Stream.of(Content.ROWS, Content.KEYS)
                .flatMap(content -> new Track(extract, content).submitOf(extract).stream())
                .flatMap(submit -> Stream.ofNullable(submit.request()))
                .allMatch(site.pod().scheduler()::cancel);
    }

    @Override
    public void check(Checkup checkup) {
        new BiccCheck(site, refusals, checkup).run();
    }

    public void delete(RetiredJob job) {
        site.pod().api().deleteJob(job.id(), job.name());
    }

    @Override
    public void close() {
        site.shelf().close();
    }

    /** The step to take, or nothing once the track has landed. */
    private Optional<Step> run(Extract extract, Track track, Track other) {
        var follower = new Follower(site, extract, track);
        while (!track.hasLanded(extract)) {
            Optional<JobNote.Submit> submit = track.submitOf(extract);
            if (submit.isEmpty()) {
                track.settle(extract);
                return Optional.of(
                        new Submitter(site, lineage, extract, track, other).submit()
                                ? follower.waitForEnd(track.submit().orElseThrow())
                                : Step.Wait.of(site.config().poll()));
            }
            Optional<Step> step = follower.follow(submit.get());
            if (step.isPresent()) {
                return step;
            }
        }
        return Optional.empty();
    }

    private static boolean keysAreDue(Extract extract, Track rows, Track keys) {
        TableDefinition table = extract.table();
        if (keys.submitOf(extract).isPresent()) {
            return true;
        }
        Duration every = table.deletesEvery()
                .minus(Durations.min(EARLIEST_TRIGGER, table.deletesEvery().dividedBy(50)));
        Instant stale = extract.due().at().minus(every);
        return table.deletes() != TableDefinition.Deletes.OFF
                && rows.last().orElseThrow().keyed()
                && Stream.of(rows, keys)
                        .flatMap(track -> track.last().map(JobNote.Last::completeAt).stream())
                        .noneMatch(stale::isBefore)
                && !extract.log().landed().full();
    }

    /** The password may have changed in Fusion since the last run, and twelve tables would each find that out. */
    private synchronized void distrustLoginAtNewRun(Due due) {
        if (!recentRuns.contains(due.run())) {
            site.pod().login().distrust();
            recentRuns.add(due.run());
            if (recentRuns.size() > RUNS_KEPT) {
                recentRuns.remove();
            }
        }
    }
}
