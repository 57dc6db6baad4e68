package dev.tideline.simulator.ess;

import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.extract.Extractor;
import dev.tideline.simulator.extract.Run;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Takes requests through their states, each on a thread of its own that mostly sleeps. */
public final class Scheduler {
    private static final int STORES_AT_ONCE = 5;
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Pod pod;
    private final Extractor extractor;
    private final ExecutorService threads;
    private final AtomicLong ids = new AtomicLong(9000);
    private final Map<Long, Request> requests = new ConcurrentSkipListMap<>();
    private final Set<Request> inFlight = ConcurrentHashMap.newKeySet();
    private final Map<String, Instant> globalExtractDates = new ConcurrentHashMap<>();
    private int mostInFlight;

    public Scheduler(Pod pod, Extractor extractor, ExecutorService threads) {
        this.pod = pod;
        this.extractor = extractor;
        this.threads = threads;
    }

    public long nextRequestId() {
        return ids.incrementAndGet();
    }

    public Map<String, Instant> globalExtractDates() {
        return globalExtractDates;
    }

    public List<Request> requests() {
        return List.copyOf(requests.values());
    }

    public synchronized int mostInFlight() {
        return mostInFlight;
    }

    /** Cancels what is running and forgets every request. */
    public void forget() {
        inFlight.forEach(Request::cancel);
        requests.clear();
        globalExtractDates.clear();
    }

    Optional<Request> find(long id) {
        return Optional.ofNullable(requests.get(id));
    }

    synchronized void submit(Request request) {
        if (hasRival(request) && (request.jobId() == 0 || pod.has(Variant.SECOND_SUBMIT_REFUSED))) {
            throw EssFaults.illegalState("A request for this job is already active");
        }
        requests.put(request.id(), request);
        inFlight.removeIf(other -> other.state().isFinal());
        inFlight.add(request);
        mostInFlight = Math.max(mostInFlight, inFlight.size());
        boolean hangs = pod.faults().strikes(Fault.HANGING_JOB, request.stores());
        threads.execute(() -> run(request, hangs));
    }

    private void run(Request request, boolean hangs) {
        try {
            if (!(awaitTurn(request) && (hangs ? hang(request) : execute(request)))) {
                request.end(State.CANCELLED, "");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException | RuntimeException e) {
            request.end(State.ERROR, "The simulator failed: " + e);
        }
    }

    private boolean awaitTurn(Request request) throws InterruptedException {
        boolean alive = true;
        if (pod.has(Variant.SECOND_SUBMIT_BLOCKED) && hasRival(request)) {
            alive = request.enter(State.BLOCKED);
            while (alive && hasRival(request)) {
                alive = request.waitUntil(System.nanoTime() + POLL_NANOS);
            }
        }
        return alive;
    }

    private static boolean hang(Request request) throws InterruptedException {
        return request.enter(State.READY)
                && request.enter(State.RUNNING)
                && request.waitUntil(System.nanoTime() + Long.MAX_VALUE / 2);
    }

    /** Writing the files counts towards the duration. Returns false if the request was cancelled. */
    private boolean execute(Request request) throws IOException, InterruptedException {
        long start = System.nanoTime();
        long percent = pod.scaled(duration(request)).toNanos() / 100;
        if (!(request.waitUntil(start + 2 * percent)
                && request.enter(State.READY)
                && request.waitUntil(start + 4 * percent)
                && request.enter(State.RUNNING))) {
            return false;
        }
        Run run = extractor.extract(request.order());
        if (!(request.waitUntil(start + 98 * percent) && request.enter(State.COMPLETED))) {
            return false;
        }
        request.waitUntil(start + 100 * percent);
        run.publish();
        if (run.endedInError()) {
            request.end(State.ERROR, "The extract was aborted");
        } else {
            request.end(
                    run.anyStoreFailed() && pod.has(Variant.WARNING_AFTER_FAILED_STORE)
                            ? State.WARNING
                            : State.SUCCEEDED,
                    "");
        }
        return true;
    }

    private Duration duration(Request request) {
        var millis = request.stores().stream()
                .flatMap(name -> pod.stores().find(name).stream())
                .mapToLong(store -> store.duration().toMillis())
                .summaryStatistics();
        return Duration.ofMillis(Math.max(millis.getMax(), millis.getSum() / STORES_AT_ONCE));
    }

    private boolean hasRival(Request request) {
        return inFlight.stream()
                .anyMatch(other -> other.id() < request.id()
                        && other.jobId() == request.jobId()
                        && (request.jobId() != 0 || other.type() == request.type())
                        && !other.state().isFinal());
    }
}
