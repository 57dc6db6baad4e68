package dev.tideline.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildLogTest {
    @TempDir
    Path folder;

    @Test
    void theTailKeepsTheCauseAboveALongStackTrace() throws IOException {
        Path file = Files.writeString(
                folder.resolve("child.log"), "Caused by: disk full\n" + "\tat a.B.c(B.java:1)\n".repeat(100));

        assertThat(new ChildLog(file).tail()).endsWith(":\nCaused by: disk full");
    }

    @Test
    void aLargeLogMovesAside() throws IOException {
        Path file = Files.write(folder.resolve("child.log"), new byte[21 << 20]);

        new ChildLog(file).rotateIfLarge();

        assertThat(file).isEmptyFile();
        assertThat(folder.resolve("child.log.1")).hasSize(21 << 20);
    }
}
