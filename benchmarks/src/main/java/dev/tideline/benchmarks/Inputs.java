package dev.tideline.benchmarks;

import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.SimulatorOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiConsumer;

/** Folders of Fusion's files, which the simulator writes once. They are kept until {@code mvn clean}. */
final class Inputs {
    private Inputs() {}

    static Path cached(String name, BiConsumer<FusionSimulator, Path> writer) {
        Path folder = Trial.TARGET.resolve("inputs").resolve(name);
        if (Files.exists(folder)) {
            return folder;
        }
        System.out.println("Generating " + name);
        Path draft = Folders.emptied(folder.resolveSibling(name + ".draft"));
        try (var fusion = FusionSimulator.start(
                SimulatorOptions.defaults().withoutCatalog().pruneTime(Duration.ZERO))) {
            writer.accept(fusion, draft);
            return Files.move(draft, folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
