package dev.tideline.benchmarks;

import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.data.Catalog;
import dev.tideline.simulator.data.Column;
import java.util.List;
import java.util.stream.Stream;

/** A {@code tideline.yaml} that sends the simulator's standard PVOs, in their groups, to three directories. */
record PodYaml(FusionSimulator fusion, Trial trial) {
    static final List<String> DESTINATIONS = List.of("dev", "test", "qa");

    /** @param every how often a table is due, or {@code null} for each trigger */
    String text(String sourceSettings, String every) {
        var yaml = new StringBuilder(String.format(
                "sources:\n  erp: {type: bicc, url: \"%s\", username: %s, password: %s, %s}\ndestinations:\n",
                fusion.url(), fusion.username(), fusion.password(), sourceSettings));
        DESTINATIONS.forEach(name -> yaml.append(String.format("  %s: {type: files, url: %s}\n", name, name)));
        yaml.append("groups:\n");
        for (Catalog.Group group : fusion.catalog().groups()) {
            yaml.append(String.format(
                    "  %s: {source: erp, every: %s, depends_on: %s, tables: %s}\n",
                    group.name(),
                    every,
                    group.dependsOn(),
                    stores(group).map(this::table).toList()));
        }
        return yaml.toString();
    }

    List<String> stores() {
        return fusion.catalog().groups().stream().flatMap(this::stores).toList();
    }

    private Stream<String> stores(Catalog.Group group) {
        return group.stores().stream().limit(trial.scaled(group.stores().size()));
    }

    private String table(String store) {
        boolean hasKey = fusion.store(store).columns().stream().anyMatch(Column::isKey);
        return hasKey ? store : "{object: " + store + ", refresh: full}";
    }
}
