package dev.tideline.benchmarks;

import dev.tideline.core.api.Report;
import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.SimulatorOptions;
import dev.tideline.simulator.extract.ProducedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An incremental run of 205 PVOs with real jobs' durations: rolling firing beside waves. Every time is a tenth. */
final class Schedule implements Benchmark {
    private static final int SPEED = 10;
    private static final int CEILING = 12;
    private static final String A_TENTH_OF_THE_DEFAULTS = "poll: 500ms, gap: 3s";

    private record Result(Series series, double bound) {}

    @Override
    public List<Comparison> run(Trial trial) throws Exception {
        Result rolling = time(trial, "rolling");
        Result waves = time(trial, "waves");
        System.out.println("The ratios assume that a pod runs " + CEILING + " jobs as fast as it runs fewer.");
        return List.of(
                Comparison.atMost(1.35, rolling.series(), Series.fixed("the bound", rolling.bound())),
                Comparison.faster(4, rolling.series(), waves.series()));
    }

    /** Each way of firing gets a pod and a stack of its own, with the same seed. The first load is the warm-up. */
    private static Result time(Trial trial, String firing) throws IOException {
        Path folder = Folders.emptied(trial.scratch().resolve(firing));
        var series = new Series(firing);
        try (var fusion = FusionSimulator.start(SimulatorOptions.defaults().speed(SPEED))) {
            var pod = new PodYaml(fusion, trial);
            String yaml = pod.text(A_TENTH_OF_THE_DEFAULTS + ", firing: " + firing, "null");
            try (var tideline = new Installation(Installation.options(trial, folder, yaml))) {
                tideline.run();
                for (int run = 0; run < trial.runs(); run++) {
                    fusion.evolve();
                    Report report = tideline.run().report();
                    Check.equal(
                            "Tables delivered", report.delivered(), pod.stores().size());
                    series.add(report.seconds());
                }
            }
            check(fusion, folder);
            return new Result(series, bound(fusion, pod.stores()));
        }
    }

    /** No order can beat the longest job, nor all jobs shared evenly among the slots. */
    private static double bound(FusionSimulator fusion, List<String> stores) {
        DoubleSummaryStatistics jobs = stores.stream()
                .mapToDouble(store -> fusion.store(store).duration().toMillis() / 1000.0 / SPEED)
                .summaryStatistics();
        return Math.max(jobs.getMax(), jobs.getSum() / CEILING);
    }

    private static void check(FusionSimulator fusion, Path folder) {
        Check.that(fusion.mostInFlight() <= CEILING, fusion.mostInFlight() + " jobs were in flight at once.");
        for (String destination : PodYaml.DESTINATIONS) {
            Set<String> delivered = Folders.files(folder.resolve(destination), ".zip").stream()
                    .map(Folders::md5)
                    .collect(Collectors.toSet());
            List<String> missing = fusion.files().stream()
                    .filter(file -> file.rows() > 0 && file.name().endsWith(".zip") && !delivered.contains(file.md5()))
                    .map(ProducedFile::name)
                    .toList();
            Check.equal("Files that " + destination + " lacks", missing, List.of());
        }
    }
}
