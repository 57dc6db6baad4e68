package dev.tideline.testing;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.stream.Stream;

/** Installs what the repository's {@code package.json} names, once. */
final class NodeModules {
    private NodeModules() {}

    static synchronized Path installed() throws IOException, InterruptedException {
        Path root = Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve("package.json")))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Run this inside the Tideline repository."));
        Path modules = Files.createDirectories(root.resolve("node_modules"));
        Path done = modules.resolve(".installed");
        String wanted = Files.readString(root.resolve("package.json"));
        try (FileChannel lock =
                FileChannel.open(modules.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (!Files.exists(done) || !Files.readString(done).equals(wanted)) {
                install(root);
                Files.writeString(done, wanted);
            }
        }
        return modules;
    }

    private static void install(Path root) throws IOException, InterruptedException {
        Process npm = new ProcessBuilder(
                        "npm",
                        "install",
                        "--include=dev",
                        "--no-package-lock",
                        "--no-audit",
                        "--no-fund",
                        "--ignore-scripts")
                .directory(root.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(npm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (npm.waitFor() != 0) {
            throw new IllegalStateException("npm could not install Azurite, which needs Node 20:\n" + output);
        }
    }
}
