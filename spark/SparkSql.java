import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;

/**
 * Runs each line of standard input in one warm Spark with Delta. A line is SQL, or {@code CHECKPOINT directory}.
 * The answer is one line of JSON for each row, then a line that is {@code OK} or starts with {@code ERROR}.
 */
public final class SparkSql {
    private static final String CHECKPOINT = "CHECKPOINT ";

    public static void main(String[] args) throws IOException {
        PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        System.setOut(System.err);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                try {
                    run(spark, line, out);
                    out.println("OK");
                } catch (Exception e) {
                    out.println("ERROR " + e.toString().replaceAll("\\R", " "));
                }
            }
        }
    }

    private static void run(SparkSession spark, String line, PrintStream out) {
        if (line.startsWith(CHECKPOINT)) {
            DeltaLog log = DeltaLog.forTable(spark, line.substring(CHECKPOINT.length()));
            log.checkpoint(log.update(false, scala.Option.empty(), scala.Option.empty()), scala.Option.empty());
        } else {
            spark.sql(line).toJSON().collectAsList().forEach(out::println);
        }
    }
}
