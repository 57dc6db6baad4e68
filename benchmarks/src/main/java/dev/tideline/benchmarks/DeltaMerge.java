package dev.tideline.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Changes to 1% of a large Delta table's rows: the newest, then spread evenly. */
final class DeltaMerge implements Benchmark {
    private static final int WARM_UP_RUNS = 2;

    @Override
    public List<Comparison> run(Trial trial) throws Exception {
        var warm = new Table("warm", trial.warmUpExtract(), WARM_UP_RUNS, trial.scratch());
        var timed = new Table("timed", trial.extract(), trial.runs(), trial.scratch());
        Folders.emptied(trial.scratch().resolve("lake"));
        var yaml = new Yaml().destination("lake", "type: delta, url: lake");
        for (Table table : List.of(warm, timed)) {
            table.drop(table.first);
            yaml.group(table.name, table.drops, List.of("lake"), List.of(table.first.table(table.name)));
        }
        try (var spark = new Spark(trial.scratch());
                var tideline = new Installation(trial, yaml.toString())) {
            warm.loadAndMerge(tideline, spark);
            return timed.loadAndMerge(tideline, spark);
        }
    }

    /** One table on each side, which takes one change set after another. */
    private static final class Table {
        final String name;
        final Extract first;
        final Path drops;
        private final List<Extract> changes;
        private final Path scratch;

        Table(String name, Extract first, int runs, Path scratch) {
            this.name = name;
            this.first = first;
            this.changes = first.changes(runs);
            this.scratch = scratch;
            this.drops = scratch.resolve("drops").resolve(name);
        }

        void drop(Extract extract) throws IOException {
            Folders.link(extract.folder(), drops);
        }

        List<Comparison> loadAndMerge(Installation tideline, Spark spark) throws Exception {
            System.out.println("Loading the " + name + " table");
            tideline.run(name);
            spark.load(first, in("spark-lake"));
            try (var expected = new ExpectedRows(first, scratch)) {
                int half = changes.size() / 2;
                return List.of(
                        merge("newest", changes.subList(0, half), tideline, spark, expected),
                        merge("spread", changes.subList(half, changes.size()), tideline, spark, expected));
            }
        }

        private Comparison merge(
                String kind, List<Extract> sets, Installation tideline, Spark spark, ExpectedRows expected)
                throws Exception {
            var ours = new Series("Tideline (" + kind + ")");
            var theirs = new Series("Spark MERGE (" + kind + ")");
            for (Extract set : sets) {
                drop(set);
                ours.add(tideline.run(name).seconds());
                theirs.add(spark.merge(set, in("spark-lake")));
                expected.add(set);
                expected.check(in("lake"));
                expected.check(in("spark-lake"));
            }
            return Comparison.faster(10, ours, theirs);
        }

        private Path in(String lake) {
            return scratch.resolve(lake).resolve(name);
        }
    }
}
