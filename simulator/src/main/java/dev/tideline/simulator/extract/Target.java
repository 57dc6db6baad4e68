package dev.tideline.simulator.extract;

import java.io.IOException;
import java.util.Optional;

/** Where an extract's files go: UCM, the bucket or a directory. */
@FunctionalInterface
public interface Target {
    void add(ProducedFile file) throws IOException;

    /** The id under which the file is, or would be, kept. Only UCM has them. */
    default Optional<Long> documentId(ProducedFile file) {
        return Optional.empty();
    }

    default boolean isUcm() {
        return false;
    }
}
