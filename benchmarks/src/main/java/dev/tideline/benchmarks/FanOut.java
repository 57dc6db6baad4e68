package dev.tideline.benchmarks;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The CPU time that a second and a third Delta destination add to a load. */
final class FanOut implements Benchmark {
    private static final String[] ONE = {"dev"};
    private static final String[] THREE = {"dev", "test", "qa"};

    @Override
    public List<Comparison> run(Trial trial) throws Exception {
        Programs.require("unzip", "unzip");
        Extract extract = trial.extract();
        Yaml yaml = new Yaml().table("warm", trial.warmUpExtract(), THREE);
        for (String lake : THREE) {
            Folders.emptied(trial.scratch().resolve(lake));
            yaml.destination(lake, "type: delta, url: " + lake);
        }
        for (String run : trial.names("load")) {
            yaml.table(run + "_three", extract, THREE).table(run + "_one", extract, ONE);
        }
        var three = new Series("CPU for three destinations");
        var one = new Series("CPU for one");

        try (var expected = new ExpectedRows(extract, trial.scratch());
                var tideline = new Installation(trial, yaml.toString())) {
            tideline.run("warm");
            for (String run : trial.names("load")) {
                three.add(tideline.run(run + "_three").cpuSeconds());
                check(trial, expected, run + "_three", THREE);
                one.add(tideline.run(run + "_one").cpuSeconds());
                check(trial, expected, run + "_one", ONE);
            }
        }
        return List.of(Comparison.atMost(1.3, three, one));
    }

    private static void check(Trial trial, ExpectedRows expected, String table, String[] lakes) throws SQLException {
        for (String lake : lakes) {
            Path written = trial.scratch().resolve(lake).resolve(table);
            expected.check(written);
            Folders.delete(written);
        }
    }
}
