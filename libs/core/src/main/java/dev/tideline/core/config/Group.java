package dev.tideline.core.config;

import dev.tideline.core.Word;
import java.util.List;

/**
 * A group's place in the dependency graph.
 *
 * @param after every group that it depends on, directly or through others
 * @param level 0 without dependencies, else one more than its deepest
 */
public record Group(String name, List<String> after, int level, OnFailure onFailure) {
    public enum OnFailure implements Word {
        BLOCK,
        /** The group's dependencies, in both directions, give an order but block nothing. */
        CONTINUE
    }
}
