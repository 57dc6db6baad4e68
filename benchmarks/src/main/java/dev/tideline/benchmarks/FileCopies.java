package dev.tideline.benchmarks;

import dev.tideline.core.config.AzureLogin;
import dev.tideline.core.config.Secret;
import dev.tideline.core.config.StorageLocation;
import dev.tideline.simulator.Drop;
import dev.tideline.simulator.data.InvoiceExtract;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.ObjectStores;
import dev.tideline.storage.StoredObject;
import dev.tideline.testing.Azurite;
import dev.tideline.testing.TcpProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** 204 files of 20 kB and one large one, to three Azurite containers. */
final class FileCopies implements Benchmark {
    private static final int SMALL_FILES = 204;
    private static final int ROWS_IN_20_KB = 205;
    private static final int MOST_CONNECTIONS = 8;
    private static final List<String> ENVIRONMENTS = List.of("dev", "test", "qa");

    @Override
    public List<Comparison> run(Trial trial) throws Exception {
        Programs.require("rclone", "rclone");
        List<String> small = LongStream.rangeClosed(1, trial.scaled(SMALL_FILES))
                .mapToObj(number -> "FscmTopModelAM.SmallAM.Store" + number + "PVO")
                .toList();
        Path input = input(trial, small);
        List<String> stores = Stream.concat(
                        small.stream(), Stream.of(trial.extract().store().name()))
                .toList();
        List<String> md5s =
                Folders.files(input, ".zip").stream().map(Folders::md5).sorted().toList();
        var ours = new Series("Tideline");
        var theirs = new Series("rclone");

        try (Azurite azurite = Azurite.inMemory()) {
            List<Container> containers = ENVIRONMENTS.stream()
                    .map(name -> new Container(name, azurite))
                    .toList();
            try (var tideline = new Installation(trial, yaml(trial, input, stores, containers))) {
                rclone(input, containers);
                containers.forEach(container -> container.checkAndEmpty(md5s));
                tideline.run("warm");
                containers.forEach(container -> container.checkAndEmpty(md5s));
                containers.forEach(Container::checkConnections);
                for (String group : trial.names("copy")) {
                    Duration before = cpu(azurite);
                    ours.add(tideline.run(group).seconds());
                    System.out.println(
                            "  (Azurite's CPU: " + cpu(azurite).minus(before).toMillis() + " ms)");
                    containers.forEach(container -> container.checkAndEmpty(md5s));
                    theirs.add(rclone(input, containers));
                    containers.forEach(container -> container.checkAndEmpty(md5s));
                }
            }
        }
        return List.of(Comparison.faster(2, ours, theirs));
    }

    private static Path input(Trial trial, List<String> small) throws IOException {
        Path smallFiles = Inputs.cached("small-" + small.size(), (fusion, draft) -> {
            small.forEach(name -> fusion.define(InvoiceExtract.of(ROWS_IN_20_KB).withName(name)));
            fusion.drop(draft, Drop.full(small));
        });
        return Folders.link(
                smallFiles,
                Folders.link(trial.extract().folder(), trial.scratch().resolve("input")));
    }

    /** Only the warm-up goes through the proxies that count connections, since they cost CPU. */
    private static String yaml(Trial trial, Path input, List<String> stores, List<Container> containers) {
        var yaml = new Yaml();
        for (Container container : containers) {
            yaml.destination(container.name, container.settings(container.azurite.port()));
            yaml.destination(container.name + "-counted", container.settings(container.proxy.port()));
        }
        yaml.group(
                "warm",
                input,
                ENVIRONMENTS.stream().map(name -> name + "-counted").toList(),
                tables("warm", stores));
        trial.names("copy").forEach(group -> yaml.group(group, input, ENVIRONMENTS, tables(group, stores)));
        return yaml.toString();
    }

    private static List<String> tables(String group, List<String> stores) {
        return IntStream.range(0, stores.size())
                .mapToObj(i -> String.format("{object: %s, name: %s_%d, key: InvoiceId}", stores.get(i), group, i))
                .toList();
    }

    /** The three copies run at once, and none looks at what is already there. */
    private static double rclone(Path input, List<Container> containers) throws Exception {
        List<ProcessBuilder> copies =
                containers.stream().map(container -> container.rclone(input)).toList();
        return Stopwatch.seconds(
                () -> copies.stream().map(Programs::start).toList().forEach(Programs::await));
    }

    private static Duration cpu(Azurite azurite) {
        return azurite.process().info().totalCpuDuration().orElseThrow();
    }

    private static final class Container {
        final String name;
        final Azurite azurite;
        final TcpProxy proxy;
        private final String container;

        Container(String name, Azurite azurite) {
            this.name = name;
            this.azurite = azurite;
            this.proxy = new TcpProxy(azurite.port());
            this.container = azurite.newContainer();
        }

        String settings(int port) {
            return String.format(
                    "type: files, url: \"%s\", sas: \"%s\"", Azurite.url(container, port), azurite.sas(container));
        }

        ProcessBuilder rclone(Path input) {
            var rclone = new ProcessBuilder("rclone", "copy", input.toString(), ":azureblob:" + container);
            rclone.command()
                    .addAll(List.of(
                            "--config=", "--include=*.zip", "--no-check-dest", "--transfers=" + MOST_CONNECTIONS));
            rclone.environment().put("RCLONE_AZUREBLOB_SAS_URL", azurite.url(container) + "?" + azurite.sas(container));
            return rclone;
        }

        void checkConnections() {
            String peak = "Tideline had " + proxy.peakConnections() + " connections to " + name + " at most";
            System.out.println("  (" + peak + ")");
            Check.that(proxy.peakConnections() <= MOST_CONNECTIONS, peak);
            proxy.close();
        }

        /** Azurite slows down as it fills, so each side finds it empty. */
        void checkAndEmpty(List<String> md5s) {
            var login = new AzureLogin.Sas(new Secret.Inline(azurite.sas(container)));
            try (ObjectStore store = ObjectStores.open(new StorageLocation.Azure(azurite.url(container), login))) {
                List<String> keys = store.list("").map(StoredObject::key).toList();
                List<String> found = keys.stream()
                        .filter(key -> key.endsWith(".zip"))
                        .map(key -> Folders.md5(store.open(key).orElseThrow()))
                        .sorted()
                        .toList();
                Check.equal("The files in " + name, found, md5s);
                keys.forEach(store::delete);
            }
        }
    }
}
