package dev.tideline.delivery.delta;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tideline.core.Json;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Spark in a process of its own, started by {@code spark/sql}. */
final class Spark implements AutoCloseable {
    private final Process process;
    private final BufferedWriter in;
    private final BufferedReader out;
    private final Path log;

    Spark(Path log) throws IOException {
        this.log = log;
        process = new ProcessBuilder(
                        "../spark/sql", "-XX:TieredStopAtLevel=1", "-Dspark.databricks.delta.stats.skipping=true")
                .redirectError(log.toFile())
                .start();
        in = process.outputWriter(StandardCharsets.UTF_8);
        out = process.inputReader(StandardCharsets.UTF_8);
    }

    List<JsonNode> run(String statement) throws IOException {
        in.write(statement + "\n");
        in.flush();
        List<JsonNode> rows = new ArrayList<>();
        for (String line = out.readLine(); !"OK".equals(line); line = out.readLine()) {
            if (line == null || line.startsWith("ERROR")) {
                throw new AssertionError(
                        "Spark failed on " + statement + "\n" + (line == null ? Files.readString(log) : line));
            }
            rows.add(Json.read(line, JsonNode.class));
        }
        return rows;
    }

    @Override
    public void close() throws IOException {
        in.close();
        assertThat(process.onExit().join().exitValue()).isZero();
    }
}
