package dev.tideline.delivery.connections;

import java.util.List;
import java.util.stream.IntStream;

/** Divides a destination's connections between the pools that want them. */
final class Shares {
    /** @param held how many connections the pool may have open right now */
    record Claim(String pool, int held, int wanted) {}

    private Shares() {}

    /**
     * The pool's fair share, as far as the others have let go of it.
     *
     * @param claims every pool's, in the order in which they are served
     */
    static int grant(String pool, List<Claim> claims, int limit) {
        int heldByOthers = claims.stream()
                .filter(claim -> !claim.pool().equals(pool))
                .mapToInt(Claim::held)
                .sum();
        return Math.max(0, Math.min(fairShare(pool, claims, limit), limit - heldByOthers));
    }

    /** Deals the connections out like cards, passing over a pool that has all it wants. */
    private static int fairShare(String pool, List<Claim> claims, int limit) {
        return (int) IntStream.range(0, limit)
                .boxed()
                .flatMap(round -> claims.stream().filter(claim -> claim.wanted() > round))
                .limit(limit)
                .filter(claim -> claim.pool().equals(pool))
                .count();
    }
}
