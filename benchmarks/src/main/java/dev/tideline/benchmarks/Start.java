package dev.tideline.benchmarks;

import dev.tideline.core.Json;
import dev.tideline.core.api.Report;
import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.SimulatorOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** {@code tideline run} with 205 tables and none due, from the command to its exit: alone, then beside {@code up}. */
final class Start implements Benchmark {
    private static final String LAUNCHER = Path.of("tideline").toAbsolutePath().toString();

    @Override
    public List<Comparison> run(Trial trial) throws Exception {
        var alone = new Series("run, with its own stack");
        var attached = new Series("run, beside up");
        Path folder = trial.scratch();
        try (var fusion = FusionSimulator.start(SimulatorOptions.quick())) {
            var pod = new PodYaml(fusion, trial);
            Files.writeString(folder.resolve("tideline.yaml"), pod.text("poll: 100ms", "24h"));
            run(folder, pod.stores().size());
            for (int run = 0; run < trial.runs(); run++) {
                alone.add(Stopwatch.seconds(() -> run(folder, 0)));
            }
            Process up = Programs.start(tideline(folder, "up"));
            try {
                awaitReady(up, folder);
                run(folder, 0);
                for (int run = 0; run < trial.runs(); run++) {
                    attached.add(Stopwatch.seconds(() -> run(folder, 0)));
                }
            } finally {
                up.destroy();
                up.waitFor();
            }
        }
        return List.of(
                Comparison.atMost(1, attached, Series.fixed("the limit", 2)),
                Comparison.atMost(1, alone, Series.fixed("the limit", 15)));
    }

    private static void run(Path folder, int due) throws IOException {
        ProcessBuilder command = tideline(folder, "run");
        command.command().add("--json");
        Programs.run(command);
        Report report = Json.read(Files.readString(folder.resolve("run.out")), Report.class);
        Check.equal("Tables that were due", report.planned(), due);
    }

    private static void awaitReady(Process up, Path folder) throws InterruptedException {
        while (!Files.exists(folder.resolve(".tideline/stack.json"))) {
            Check.that(!up.waitFor(100, TimeUnit.MILLISECONDS), "tideline up ended; see " + folder);
        }
    }

    private static ProcessBuilder tideline(Path folder, String command) {
        return new ProcessBuilder(LAUNCHER, command, "-f", "tideline.yaml")
                .directory(folder.toFile())
                .redirectOutput(folder.resolve(command + ".out").toFile())
                .redirectError(folder.resolve(command + ".err").toFile());
    }
}
