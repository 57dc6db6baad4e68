package dev.tideline.benchmarks;

import dev.tideline.core.Json;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** The peer for Delta: {@code unzip}, then one Spark session that stays up and uses every core. */
final class Spark implements AutoCloseable {
    private final Path scratch;
    private final Path log;
    private final Process process;
    private final BufferedWriter in;
    private final BufferedReader out;

    Spark(Path scratch) throws IOException {
        Programs.require("unzip", "unzip");
        this.scratch = scratch;
        log = scratch.resolve("spark.log");
        process = new ProcessBuilder(
                        "spark/sql",
                        "-Xms4g",
                        "-Xmx4g",
                        "-XX:+UseParallelGC",
                        "-Dspark.local.dir=" + scratch.resolve("spark"),
                        "-Dspark.sql.shuffle.partitions=" + Runtime.getRuntime().availableProcessors(),
                        "-Dspark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS",
                        // With one large file, each MERGE would rewrite the whole table.
                        "-Dspark.sql.files.maxRecordsPerFile=125000")
                .redirectError(log.toFile())
                .start();
        in = process.outputWriter(StandardCharsets.UTF_8);
        out = process.inputReader(StandardCharsets.UTF_8);
    }

    /** Returns the seconds that it took. */
    double load(Extract extract, Path table) throws Exception {
        return time(extract, "CREATE TABLE delta.`" + table + "` USING delta AS SELECT * FROM extract");
    }

    /** Returns the seconds that it took. */
    double merge(Extract extract, Path table) throws Exception {
        String sameKey = extract.key().stream()
                .map(column -> "t." + column + " = s." + column)
                .collect(Collectors.joining(" AND "));
        return time(
                extract,
                "MERGE INTO delta.`" + table + "` t USING extract s ON " + sameKey
                        + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
    }

    @Override
    public void close() throws IOException {
        in.close();
        process.onExit().join();
    }

    private double time(Extract extract, String statement) throws Exception {
        Path csv = scratch.resolve("csv");
        // Texts hold line breaks, so Spark needs multiLine.
        String view = String.format(
                "CREATE OR REPLACE TEMPORARY VIEW extract (%s) USING csv"
                        + " OPTIONS (path %s, header true, multiLine true, escape '\"')",
                extract.each(
                        column -> column.name() + " " + Extract.type(column).replace("text", "string")),
                Json.write(csv.toString()));
        double seconds = Stopwatch.seconds(() -> {
            extract.unzipInto(csv);
            execute(view);
            execute(statement);
        });
        Folders.delete(csv);
        return seconds;
    }

    private void execute(String statement) throws IOException {
        in.write(statement + "\n");
        in.flush();
        for (String line = out.readLine(); !"OK".equals(line); line = out.readLine()) {
            Check.that(line != null && !line.startsWith("ERROR"), "Spark failed; see " + log + ". " + line);
        }
    }
}
