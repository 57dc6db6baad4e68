package dev.tideline.cli.demo;

import dev.tideline.core.Json;
import dev.tideline.simulator.FusionSimulator;
import dev.tideline.simulator.data.Catalog;
import dev.tideline.simulator.data.Column;
import dev.tideline.stack.Database;
import java.nio.file.Path;
import java.util.List;

/** Writes a {@code tideline.yaml} for the simulator's PVOs, as a person would. */
public final class SampleConfig {
    static final List<String> DEMO_DIRECTORIES = List.of("data/dev", "data/test", "data/qa", "data/lake");
    static final String WAREHOUSE_PASSWORD = "warehouse.password";

    private static final String ONE_DESTINATION = """
            destinations:
              dev: {type: files, url: ./dev}
            """;

    private SampleConfig() {}

    static String forDemo(FusionSimulator fusion, Database warehouse) {
        String destinations = """
                destinations:
                  dev:  {type: files, url: ./data/dev}
                  test: {type: files, url: ./data/test}
                  qa:   {type: files, url: ./data/qa}
                  lake: {type: delta, url: ./data/lake}
                  warehouse:
                    type: postgresql
                    url: %s
                    schema: fusion
                    username: %s
                    password: "${file:%s}"
                """.formatted(Json.write(warehouse.jdbcUrl()), warehouse.username(), WAREHOUSE_PASSWORD);
        return "# Each start of the demo empties this folder and writes this file again.\n"
                + String.join("\n", pod(fusion), destinations, groups(fusion, false));
    }

    public static String forPod(FusionSimulator fusion) {
        return String.join("\n", pod(fusion), ONE_DESTINATION, groups(fusion, false));
    }

    public static String forDrops(FusionSimulator fusion, Path directory) {
        String source =
                """
                sources:
                  erp: {type: bicc-files, url: %s}
                """.formatted(Json.write(directory.toAbsolutePath().normalize().toString()));
        return String.join("\n", source, ONE_DESTINATION, groups(fusion, true));
    }

    private static String pod(FusionSimulator fusion) {
        return """
                sources:
                  erp:
                    type: bicc
                    url: %s
                    username: %s
                    password: %s    # for a real pod: "${env:BICC_PASSWORD}"
                    poll: 250ms    # the simulator's jobs are sped up
                """.formatted(fusion.url(), fusion.username(), fusion.password());
    }

    private static String groups(FusionSimulator fusion, boolean fromFiles) {
        StringBuilder yaml = new StringBuilder("groups:\n");
        for (Catalog.Group group : fusion.catalog().groups()) {
            yaml.append("  ").append(group.name()).append(":\n    source: erp\n");
            if (!group.dependsOn().isEmpty()) {
                yaml.append("    depends_on: ").append(group.dependsOn()).append('\n');
            }
            if (!fromFiles) {
                yaml.append("    deletes_every: 0s    # look for deleted rows in every run\n");
            }
            yaml.append("    tables:\n");
            for (String store : group.stores()) {
                yaml.append("      - ")
                        .append(table(store, fusion.store(store).columns(), fromFiles))
                        .append('\n');
            }
        }
        return yaml.toString();
    }

    private static String table(String store, List<Column> columns, boolean fromFiles) {
        List<String> key =
                columns.stream().filter(Column::isKey).map(Column::name).toList();
        if (key.isEmpty()) {
            return "{object: " + store + ", refresh: full}    # it has no key";
        }
        return fromFiles ? "{object: " + store + ", key: " + key + "}" : store;
    }
}
