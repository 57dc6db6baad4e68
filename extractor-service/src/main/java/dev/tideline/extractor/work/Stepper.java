package dev.tideline.extractor.work;

import dev.tideline.core.Durations;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.Problem;
import dev.tideline.extractor.log.Overtaken;
import dev.tideline.extractor.pod.TurnedAway;
import dev.tideline.extractor.source.Extract;
import dev.tideline.extractor.source.Source;
import dev.tideline.extractor.source.Step;
import dev.tideline.runtime.work.LeaseLost;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jboss.logging.Logger;

/** Takes an extract one step further, and decides what follows: another step, a retry, a cancel or the answer. */
public final class Stepper {
    private static final Logger LOG = Logger.getLogger(Stepper.class);
    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration LONGEST_CANCELLING = Duration.ofMinutes(10);

    private final Function<String, Source> sources;
    private final Clock clock;

    /** The run in which each source last wore out a table's patience, while it has not answered since. */
    private final Map<String, String> downInRun = new ConcurrentHashMap<>();

    public sealed interface Move {}

    public record Later(Duration pause, Progress progress) implements Move {}

    public record Answer(Step.Done done) implements Move {}

    public Stepper(Function<String, Source> sources, Clock clock) {
        this.sources = sources;
        this.clock = clock;
    }

    public Move step(Extract extract, Progress progress, boolean aborted) {
        if (progress.ending() != null) {
            return stop(extract, progress.ending());
        }
        if (aborted) {
            return end(extract, new Problem(ErrorCode.RUN_CANCELLED, "The extract was cancelled."));
        }
        try {
            Step step = sourceOf(extract).advance(extract);
            downInRun.remove(extract.table().source());
            return step instanceof Step.Wait wait
                    ? new Later(
                            wait.pause(),
                            new Progress(Progress.VERSION, extract.carried(), wait.patience(), null, null))
                    : new Answer((Step.Done) step);
        } catch (LeaseLost e) {
            throw e;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return afterFailure(extract, progress, Failure.of(e));
        }
    }

    private Move afterFailure(Extract extract, Progress progress, Failure failure) {
        if (failure.code() == ErrorCode.INTERNAL_ERROR && !(failure instanceof Overtaken)) {
            LOG.errorf(
                    failure,
                    "A step of the extract of %s failed",
                    extract.table().name());
        }
        var trouble = Objects.requireNonNullElse(progress.trouble(), new Progress.Trouble(clock.instant(), 0));
        Duration left = Duration.between(clock.instant(), trouble.since().plus(patience(extract, progress)));
        if (!failure.code().isPassing() || (left.isNegative() && trouble.failures() > 0)) {
            if (failure instanceof TurnedAway && failure.code().isPassing()) {
                downInRun.put(extract.table().source(), extract.due().run());
            }
            return end(extract, failure.problem());
        }
        return new Later(
                Durations.backoff(
                        trouble.failures(), FIRST_RETRY, progress.patience().dividedBy(5)),
                new Progress(
                        Progress.VERSION,
                        extract.carried(),
                        progress.patience(),
                        new Progress.Trouble(trouble.since(), trouble.failures() + 1),
                        null));
    }

    /** Two hundred tables need not each wait out an outage that the first twelve have proved. */
    private Duration patience(Extract extract, Progress progress) {
        boolean knownDown =
                extract.due().run().equals(downInRun.get(extract.table().source()));
        return knownDown && progress.patience().equals(Step.Wait.USUAL_PATIENCE) ? Duration.ZERO : progress.patience();
    }

    private Move end(Extract extract, Problem problem) {
        return stop(extract, new Progress.Ending(clock.instant(), problem));
    }

    /** The answer frees a slot under the ceiling, so the request must have ended first. */
    private Move stop(Extract extract, Progress.Ending ending) {
        Duration waited = Duration.between(ending.since(), clock.instant());
        Problem problem = ending.problem();
        Duration limit = LONGEST_CANCELLING;
        try {
            if (sourceOf(extract).stop(extract)) {
                return new Answer(new Step.Done(Duration.ZERO, problem));
            }
        } catch (RuntimeException e) {
            ErrorCode code = Failure.of(e).code();
            if (code == problem.code()) {
                return new Answer(new Step.Done(Duration.ZERO, problem));
            }
            limit = code.isPassing() ? Step.Wait.USUAL_PATIENCE : Duration.ZERO;
        }
        if (waited.compareTo(limit) >= 0) {
            String message = problem.message() + " Its request may still be running; the next extract ends it first.";
            return new Answer(new Step.Done(Duration.ZERO, new Problem(problem.code(), message)));
        }
        return new Later(
                Durations.max(FIRST_RETRY, waited.dividedBy(4)),
                new Progress(Progress.VERSION, extract.carried(), Step.Wait.USUAL_PATIENCE, null, ending));
    }

    private Source sourceOf(Extract extract) {
        return sources.apply(extract.table().source());
    }
}
