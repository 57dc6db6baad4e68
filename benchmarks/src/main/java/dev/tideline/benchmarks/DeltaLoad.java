package dev.tideline.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** The large extract, from its zip to a new Delta table. */
final class DeltaLoad implements Benchmark {
    @Override
    public List<Comparison> run(Trial trial) throws Exception {
        Extract extract = trial.extract();
        Path lake = Folders.emptied(trial.scratch().resolve("lake"));
        Path sparkLake = trial.scratch().resolve("spark-lake");
        Yaml yaml =
                new Yaml().destination("lake", "type: delta, url: lake").table("warm", trial.warmUpExtract(), "lake");
        trial.names("load").forEach(table -> yaml.table(table, extract, "lake"));
        var ours = new Series("Tideline");
        var theirs = new Series("unzip and Spark");

        try (var spark = new Spark(trial.scratch());
                var expected = new ExpectedRows(extract, trial.scratch());
                var tideline = new Installation(trial, yaml.toString())) {
            spark.load(trial.warmUpExtract(), sparkLake.resolve("warm"));
            tideline.run("warm");
            for (String table : trial.names("load")) {
                ours.add(tideline.run(table).seconds());
                theirs.add(spark.load(extract, sparkLake.resolve(table)));
                for (Path written : List.of(lake.resolve(table), sparkLake.resolve(table))) {
                    expected.check(written);
                    Folders.delete(written);
                }
            }
        }
        return List.of(Comparison.faster(4, ours, theirs));
    }
}
