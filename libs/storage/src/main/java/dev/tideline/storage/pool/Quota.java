package dev.tideline.storage.pool;

import java.time.Duration;

/** Says how many connections one {@link ConnectionPool} may have open. The pool asks now and then, never per request. */
public interface Quota {
    /** How long a grant holds, counted from when it was asked for. A pool that cannot renew it closes everything. */
    Duration TERM = Duration.ofSeconds(12);

    /**
     * Returns how many connections the pool may have open from now on.
     *
     * @param held how many it may have open until this call returns; these must not be granted to anyone else
     * @param wanted how many it could use
     */
    int renew(int held, int wanted);

    /** A limit that the pool shares with no one. */
    static Quota of(int limit) {
        return (held, wanted) -> Math.min(wanted, limit);
    }
}
