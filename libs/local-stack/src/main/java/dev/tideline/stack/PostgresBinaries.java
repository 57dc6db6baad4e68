package dev.tideline.stack;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** PostgreSQL's programs, unpacked once from the jar that Maven chose for this machine. */
final class PostgresBinaries {
    private PostgresBinaries() {}

    /** Returns the {@code bin} folder. */
    static Path unpackInto(Path cache) {
        URL archive = archive();
        return Io.get(() -> {
            long checksum =
                    ((JarURLConnection) archive.openConnection()).getJarEntry().getCrc();
            Path folder = cache.resolve("postgres-" + Long.toHexString(checksum));
            if (!Files.exists(folder)) {
                FileLocks.Held lock = FileLocks.exclusive(cache.resolve("postgres.lock"));
                try (lock) {
                    unpackIfAbsent(archive, folder);
                }
            }
            return folder.resolve("bin");
        });
    }

    private static URL archive() {
        String system = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
        String processor = System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64";
        URL archive = PostgresBinaries.class.getResource("/postgres-" + system + "-" + processor + ".txz");
        if (archive == null) {
            throw new Failure(
                    ErrorCode.STACK_FAILED,
                    "This build has no PostgreSQL for " + System.getProperty("os.name") + " on "
                            + System.getProperty("os.arch")
                            + ". The local stack runs on Linux and macOS, on x86-64 and arm64; build it where it runs.");
        }
        return archive;
    }

    private static void unpackIfAbsent(URL archive, Path folder) throws IOException {
        if (Files.exists(folder)) {
            return;
        }
        Path draft = Path.of(folder + ".draft");
        Io.delete(draft);
        try (var tar =
                new TarArchiveInputStream(new XZCompressorInputStream(new BufferedInputStream(archive.openStream())))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = entry.resolveIn(draft);
                Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, file);
                    file.toFile().setExecutable(true);
                }
            }
        }
        Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    }
}
