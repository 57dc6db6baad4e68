package dev.tideline.extractor.pod;

import java.util.function.Supplier;

/** Receives what is said to a pod and what it answers: never a credential or a row. */
@FunctionalInterface
public interface Transcript {
    Transcript NONE = line -> {};

    void add(Supplier<String> line);
}
