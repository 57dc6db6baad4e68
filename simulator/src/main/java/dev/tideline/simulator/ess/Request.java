package dev.tideline.simulator.ess;

import dev.tideline.simulator.extract.ExtractType;
import dev.tideline.simulator.extract.Order;
import dev.tideline.simulator.extract.Selection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One submitted request. Its times are the wall clock's. */
public final class Request {
    private final Order order;
    private final String description;
    private final Map<String, String> parameters;
    private final Instant submittedAt = Instant.now();
    private final List<State> history = new ArrayList<>(List.of(State.WAIT));
    private @Nullable Instant endedAt;
    private String message = "";

    Request(Order order, String description, Map<String, String> parameters) {
        this.order = order;
        this.description = description;
        this.parameters = Map.copyOf(parameters);
    }

    public long id() {
        return order.requestId();
    }

    /** 0 for a global run. */
    public long jobId() {
        return order.jobId();
    }

    public ExtractType type() {
        return order.type();
    }

    public List<String> stores() {
        return order.stores();
    }

    /** The job's filters and columns as they were at the submit. */
    public List<Selection> selections() {
        return order.selections();
    }

    public String description() {
        return description;
    }

    public Map<String, String> parameters() {
        return parameters;
    }

    public Instant submittedAt() {
        return submittedAt;
    }

    public synchronized Optional<Instant> endedAt() {
        return Optional.ofNullable(endedAt);
    }

    public synchronized State state() {
        return history.get(history.size() - 1);
    }

    /** Every state so far, in order. */
    public synchronized List<State> history() {
        return List.copyOf(history);
    }

    @Override
    public String toString() {
        return "request " + id() + " of job " + jobId() + " for " + stores() + ": " + state();
    }

    Order order() {
        return order;
    }

    synchronized String message() {
        return message;
    }

    /** Returns false if the request is being cancelled instead. */
    synchronized boolean enter(State next) {
        return state() != State.CANCELLING && history.add(next);
    }

    /** Waits until the given {@link System#nanoTime}. Returns false, at once, if the request is being cancelled. */
    synchronized boolean waitUntil(long deadline) throws InterruptedException {
        while (state() != State.CANCELLING && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return state() != State.CANCELLING;
    }

    /** Returns false if it is too late. */
    synchronized boolean cancel() {
        if (state().isFinal() || state() == State.COMPLETED) {
            return false;
        }
        enter(State.CANCELLING);
        notifyAll();
        return true;
    }

    synchronized void end(State last, String lastMessage) {
        history.add(last);
        message = lastMessage;
        endedAt = Instant.now();
    }
}
