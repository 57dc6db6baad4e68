package dev.tideline.runtime.work;

import dev.tideline.core.Json;
import java.time.Duration;

/**
 * Leased work. The lease is renewed while the handler runs.
 *
 * <p>What is passed as {@code alongside} is committed with the change, or, on {@link LeaseLost}, not at all.
 */
public final class Claim<P> {
    private final WorkTable table;
    private final WorkKind<P> kind;
    private final String key;
    private final long fence;
    private final int attempt;
    private String payload;
    private volatile boolean ended;

    Claim(WorkTable table, WorkKind<P> kind, String key, String payload, long fence, int attempt) {
        this.table = table;
        this.kind = kind;
        this.key = key;
        this.payload = payload;
        this.fence = fence;
        this.attempt = attempt;
    }

    public String key() {
        return key;
    }

    public P payload() {
        return Json.read(payload, kind.payload());
    }

    /** 1, plus the handlers in a row that threw or died on this work. */
    public int attempt() {
        return attempt;
    }

    /** Whether work of this kind whose key starts so was leased earlier, in any replica, and still is. */
    public boolean hasElder(String keyPrefix) {
        return table.hasElder(this, keyPrefix);
    }

    /** Stores progress and keeps the lease. */
    public void save(P progress, Runnable alongside) {
        String json = Json.write(progress);
        table.save(this, json, alongside);
        payload = json;
    }

    /** Removes the work, unless it was woken meanwhile. */
    public void finish(Runnable alongside) {
        table.finish(this, alongside);
        ended = true;
    }

    /** Gives the thread back. The work runs again after the delay, or when it is woken. */
    public void resumeIn(Duration delay, Runnable alongside) {
        table.resume(this, delay, alongside);
        ended = true;
    }

    public void resumeIn(Duration delay, P progress, Runnable alongside) {
        resumeIn(delay, () -> table.save(this, Json.write(progress), alongside));
    }

    WorkKind<P> kind() {
        return kind;
    }

    long fence() {
        return fence;
    }

    boolean hasEnded() {
        return ended;
    }
}
