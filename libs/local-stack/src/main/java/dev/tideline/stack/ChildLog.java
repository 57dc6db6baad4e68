package dev.tideline.stack;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** The file that takes a child's output. */
final class ChildLog {
    private static final long LARGEST = 20L << 20;
    private static final int TAIL_BYTES = 64 << 10;
    private static final int TAIL_LINES = 20;

    private final Path file;
    private long launchedAt;

    ChildLog(Path file) {
        this.file = file;
    }

    Path file() {
        return file;
    }

    synchronized Process launch(ProcessBuilder builder) {
        launchedAt = file.toFile().length();
        builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.appendTo(file.toFile()));
        return Io.get(builder::start);
    }

    /** The end of what the latest process wrote. Stack frames are left out: they would crowd out the cause. */
    synchronized String tail() {
        List<String> lines = Io.get(this::readEnd)
                .lines()
                .filter(line -> !line.isBlank() && !line.matches("\\s+(at |\\.\\.\\. \\d+ more).*"))
                .toList();
        return "The end of " + file + ":\n"
                + String.join("\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
    }

    /** The child keeps the file open, so it is copied and emptied rather than renamed. */
    synchronized void rotateIfLarge() {
        if (file.toFile().length() > LARGEST) {
            Io.run(() -> {
                Files.copy(file, Path.of(file + ".1"), StandardCopyOption.REPLACE_EXISTING);
                Files.write(file, new byte[0]);
            });
            launchedAt = 0;
        }
    }

    private String readEnd() throws IOException {
        try (var log = new RandomAccessFile(file.toFile(), "r")) {
            long end = log.length();
            long start = Math.min(end, Math.max(launchedAt, end - TAIL_BYTES));
            byte[] bytes = new byte[(int) (end - start)];
            log.seek(start);
            log.readFully(bytes);
            return new String(bytes, StandardCharsets.UTF_8);
        }
    }
}
