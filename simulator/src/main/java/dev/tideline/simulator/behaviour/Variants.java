package dev.tideline.simulator.behaviour;

import java.util.Collection;
import java.util.Set;

/** The variants that are switched on. They can be changed while the simulator runs. */
public final class Variants {
    private volatile Set<Variant> chosen = Set.of();

    public void set(Collection<Variant> variants) {
        chosen = Set.copyOf(variants);
    }

    public boolean has(Variant variant) {
        return chosen.contains(variant);
    }

    /** The size of a page of search results or bucket objects. */
    public int pageSize(int asked) {
        return Math.min(asked, has(Variant.TINY_PAGES) ? 2 : 1000);
    }
}
