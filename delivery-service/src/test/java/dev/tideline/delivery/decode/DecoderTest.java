package dev.tideline.delivery.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.config.ColumnType;
import dev.tideline.delivery.destination.Batch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecoderTest {
    private static Decoder decoder;

    @BeforeAll
    static void start(@TempDir Path folder) {
        decoder = new Decoder(folder.resolve("it's a=b"), 200_000);
    }

    @AfterAll
    static void stop() {
        decoder.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(38,0) | 99999999999999999999999999999999999999 | 99999999999999999999999999999999999999 | false
            decimal(18,2) | .5                            | 0.50                          | false
            decimal(18,2) | -.5                           | -0.50                         | false
            decimal(2,2)  | 0.25                          | .25                           | false
            decimal(18,2) | 1.239                         | 1.24                          | true
            decimal(18,2) | 1.2300                        | 1.23                          | false
            number        | 1.5E-7                        | 0.000000150000000000          | false
            number        | 1E-19                         | 0.000000000000000000          | true
            bigint        | 3.0E14                        | 300000000000000               | false
            bigint        | -9223372036854775808          | -9223372036854775808          | false
            bigint        | 1.5                           | 2                             | true
            date          | 0001-01-01                    | 0001-01-01                    | false
            date          | 4712-12-31 00:00:00.000       | 4712-12-31                    | false
            date          | 2026/3/2                      | 2026-03-02                    | false
            timestamp     | 2026-03-02                    | 2026-03-02 00:00:00+00        | false
            timestamp     | 0001-01-01 00:00:00           | 0001-01-01 00:00:00+00        | false
            timestamp     | 2026-03-02T04:00:01.5+02:00   | 2026-03-02 02:00:01.5+00      | false
            timestamp     | 2026-03-02 04:00:01.123456000 | 2026-03-02 04:00:01.123456+00 | false
            timestamp     | 2026-03-02 04:00:01.123456789 | 2026-03-02 04:00:01.123457+00 | true
            """)
    void storesAValueExactlyOrRescuesItsText(String type, String text, String stored, boolean rescued) {
        assertThat(select("v, _rescued", full().type("v", type).csv("ID,V", "1," + text)))
                .containsExactly(stored + "|" + (rescued ? "{\"v\":\"" + text + "\"}" : null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "decimal(38,0)",
                "decimal(38,18)",
                "decimal(38,30)",
                "decimal(18,2)",
                "decimal(9,4)",
                "decimal(4,1)"
            })
    void agreesWithBigDecimalOnRandomNumbers(String spelling) {
        ColumnType type = ColumnType.parse(spelling);
        Random random = new Random(7);
        List<String> lines = new ArrayList<>(List.of("ID,V"));
        List<BigDecimal> numbers = new ArrayList<>();
        while (numbers.size() < 2_000) {
            BigDecimal number = new BigDecimal(new BigInteger(1 + random.nextInt(126), random), random.nextInt(45) - 4);
            number = random.nextBoolean() ? number : number.negate();
            if (number.setScale(type.scale(), RoundingMode.HALF_UP).precision() <= type.precision()) {
                String text = random.nextBoolean()
                        ? number.toString()
                        : number.toPlainString().replaceFirst("^(-?)0\\.", "$1.");
                lines.add(numbers.size() + "," + text);
                numbers.add(number);
            }
        }
        List<String> rows =
                select("v, _rescued ->> 'v'", full().type("v", spelling).csv(lines.toArray(String[]::new)));
        assertThat(rows).hasSameSizeAs(numbers);
        for (int i = 0; i < rows.size(); i++) {
            String[] row = rows.get(i).split("\\|", -1);
            assertThat(new BigDecimal(row[0]))
                    .isEqualByComparingTo(numbers.get(i).setScale(type.scale(), RoundingMode.HALF_UP));
            assertThat(new BigDecimal(row[1].equals("null") ? row[0] : row[1])).isEqualByComparingTo(numbers.get(i));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(4,2) | 123.45                 | decimal(5,2)
            decimal(4,2) | 99.999                 | decimal(5,3)
            bigint       | 9223372036854775808    | decimal(20,0)
            number       | 1234567890123456789012 | decimal(22,0)
            number       | 1E999                  | text
            bigint       | 0x1F                   | text
            bigint       | 1_000                  | text
            date         | 2026-03-02 04:00:01    | timestamp
            date         | 2026-02-29             | text
            date         | 02/03/2026             | text
            timestamp    | 2026-03-02 24:00:00    | text
            timestamp    | infinity               | text
            """)
    void namesFileRowColumnAndAFittingTypeForAMisfit(String type, String text, String fitting) {
        assertFails(
                full().type("v", type).csv("ID,V", "1,", "2," + text),
                ErrorCode.VALUE_MISFIT,
                "file1.zip (rows.csv), row 2, column v",
                "The type " + fitting + " would");
    }

    @Test
    void refusesToRoundAKey() {
        assertFails(full().type("id", "bigint").csv("ID", "1.2"), ErrorCode.VALUE_MISFIT, "decimal(20,1)");
    }

    @Test
    void prefersTheTablesTypeToTheSourcesAndFallsBackOnText() {
        Batch batch = full().sourceType("id", "date")
                .sourceType("a", "number")
                .type("id", "bigint")
                .csv("ID,A,B", "1,2,3")
                .build();
        try (DecodedBatch decoded = decoder.decode(batch, null)) {
            assertThat(decoded.incoming().schema().types().values())
                    .containsExactly(ColumnType.BIGINT, ColumnType.NUMBER, ColumnType.TEXT);
            assertThat(decoded.files().get(0).statistics().get("id"))
                    .isEqualTo(new ParquetFile.Statistics("1", "1", 0));
        }
    }

    @Test
    void keepsTextAsItIs() {
        String megabyte = "é\r\n".repeat(250_000);
        TestBatch batch = full().csv(
                        "ID,\"A b,\"\"c\"",
                        "1,\"x,\"\"y\"\"\n\r日本\"",
                        "2,5\" disk",
                        "3, padded ",
                        "4,\"\"",
                        "5,\"" + megabyte + "\"",
                        "6,#\\N");
        assertThat(select("\"a_b_\"\"c\"", batch))
                .containsExactly("x,\"y\"\n\r日本", "5\" disk", " padded ", "null", megabyte, "#\\N");
    }

    @Test
    void readsPartsByNameHoweverTheyWereSaved() throws IOException {
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write("v,id\nd,4".getBytes(StandardCharsets.UTF_8));
        }
        TestBatch batch = full().file(
                        TestBatch.zip(
                                "a.csv",
                                "\uFEFFID,V\r\n\r\n1,a\r\n2,\"b\"\n\r\n",
                                "a.mdcsv",
                                "x\ny\n",
                                "B.CSV",
                                "V, Id\rc,3\r",
                                "c.csv",
                                "ID,V\n",
                                "d.csv",
                                ""),
                        3)
                .file(gzip.toByteArray(), 1)
                .file("5,e\n".getBytes(StandardCharsets.UTF_8), 1);
        assertThat(select("id, v", batch)).containsExactly("1|a", "2|b", "3|c", "4|d", "5|e");
    }

    @Test
    void givesAHeaderWithoutRowsItsColumns() {
        assertThat(select("count(id), count(v), count(_batch)", full().csv("ID,V")))
                .containsExactly("0|0|0");
    }

    @Test
    void stampsEachRowWithItsBatch() {
        assertThat(select("*", new TestBatch("t", 7, Kind.KEYS).csv("OTHER,ID", "x,1")))
                .containsExactly("1|false|2026-03-01 07:01:00+00|7|null");
    }

    @Test
    void keepsTheNewestVersionOfAKeyAndThenTheLast() {
        TestBatch batch = full().key("a", "b")
                .watermark("w")
                .csv("A,B,W,V", "1,,10,newest", "1,,9,older", "1,x,5,first", ",,,no watermark", "2,,1,alone")
                .csv("V,W,B,A", "last,5,x,1", "any watermark,1,,")
                .csv("A,B,W,V", "1,,,all lost");
        assertThat(select("v", batch)).containsExactly("newest", "alone", "last", "any watermark");
        try (DecodedBatch decoded = decoder.decode(batch.build(), null)) {
            assertThat(decoded.incoming().duplicates()).isEqualTo(4);
        }
    }

    @Test
    void cutsALargeBatchIntoSeveralFilesInOrder() {
        String[] lines = IntStream.rangeClosed(0, 30_000)
                .mapToObj(i -> i == 0 ? "ID,V" : i + ",\"a\"\"\nb\"")
                .toArray(String[]::new);
        TestBatch batch = full().type("id", "bigint").csv(lines);
        assertThat(select("id", batch))
                .isEqualTo(IntStream.rangeClosed(1, 30_000)
                        .mapToObj(String::valueOf)
                        .toList());
        try (DecodedBatch decoded = decoder.decode(batch.build(), null)) {
            assertThat(decoded.files()).hasSizeGreaterThan(1);
        }
    }

    @Test
    void explainsMalformedFiles() {
        assertFails(full().csv("ID,V", "1,a", "2"), ErrorCode.BAD_CSV, "row 2", "1 fields, but the header has 2");
        assertFails(full().csv("ID,V", "1,\"a"), ErrorCode.BAD_CSV, "row 1", "never closed");
        assertFails(full().csv("ID,V", "1,\"a\"b"), ErrorCode.BAD_CSV, "closing quote");
        assertFails(full().csv("ID,V", "1," + "x".repeat(17 << 20)), ErrorCode.BAD_CSV, "16 MiB");
        assertFails(full().csv("ID;V", "1;a"), ErrorCode.BAD_CSV, "semicolons");
        assertFails(full().csv("ID,V,v"), ErrorCode.BAD_CSV, "v occurs twice");
        assertFails(full().csv("ID,A B,A_B"), ErrorCode.BAD_CSV, "both be named a_b");
        assertFails(full().csv("ID,_DELETED"), ErrorCode.BAD_CSV, "_deleted is reserved");
        assertFails(full().csv("ID,A").csv("ID,B"), ErrorCode.BAD_CSV, "only some files", "a, b");
        assertFails(
                full().file("ID\né\n".getBytes(StandardCharsets.ISO_8859_1), 1), ErrorCode.BAD_CSV, "row 1", "UTF-8");
        assertFails(full().file("ID\n1\n".getBytes(StandardCharsets.UTF_16), 1), ErrorCode.BAD_CSV, "UTF-8");
        assertFails(full().csv("V"), ErrorCode.BAD_TABLE, "key column id");
        assertFails(full().file(TestBatch.zip("a.csv", "ID\n1\n"), 2), ErrorCode.COUNT_MISMATCH, "2 rows", "hold 1");
        assertFails(
                full().file(Arrays.copyOf(TestBatch.zip("a.csv", "ID\n1\n"), 38), 1),
                ErrorCode.FILE_CORRUPT,
                "file1.zip");
    }

    @Test
    void decodesOnceForDestinationsThatAskTogetherOrLater() {
        TestBatch source = full().csv("ID", "1");
        Batch batch = source.build();
        IntStream.range(0, 8)
                .parallel()
                .forEach(i -> decoder.decode(batch, null).close());
        assertThat(select("id", source)).containsExactly("1");
        assertThat(source.opened).hasValue(1);
        assertThat(select("id", source.type("id", "decimal(2,1)"))).containsExactly("1.0");
    }

    @Test
    void evictsOldBatchesButNeverOneInUse() {
        Path idle;
        try (DecodedBatch decoded = decoder.decode(full().csv("ID", "1").build(), null)) {
            idle = decoded.files().get(0).path();
        }
        try (DecodedBatch inUse = decoder.decode(full().csv("ID", "1").build(), null)) {
            for (int i = 0; i < 300; i++) {
                decoder.decode(full().csv("ID").build(), null).close();
            }
            assertThat(inUse.files().get(0).path()).exists();
            assertThat(idle).doesNotExist();
        }
    }

    @Test
    void decodesThousandsOfColumns() {
        String header = IntStream.range(0, 3_800).mapToObj(i -> ",C" + i).collect(Collectors.joining("", "ID", ""));
        String values = IntStream.range(0, 3_800).mapToObj(i -> ",v" + i).collect(Collectors.joining());
        assertThat(select("id, c3799", full().csv(header, "1" + values, "2" + values, "1" + values)))
                .containsExactly("2|v3799", "1|v3799");
    }

    @Test
    void refusesToChooseAmongDuplicatesWithoutTheTablesWatermark() {
        assertFails(full().watermark("typo").csv("ID,V", "1,a", "1,b"), ErrorCode.BAD_TABLE, "watermark column typo");
        assertThat(select("v", full().watermark("typo").csv("ID,V", "1,a"))).containsExactly("a");
        assertThat(select("id", new TestBatch("t", 2, Kind.KEYS).watermark("w").csv("ID", "1", "1")))
                .containsExactly("1");
    }

    private static TestBatch full() {
        return new TestBatch("t", 1, Kind.FULL);
    }

    private static void assertFails(TestBatch batch, ErrorCode code, String... phrases) {
        assertThatThrownBy(() -> decoder.decode(batch.build(), null).close())
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(code))
                .hasMessageContainingAll(phrases);
    }

    private static List<String> select(String columns, TestBatch batch) {
        try (DecodedBatch decoded = decoder.decode(batch.build(), null);
                Connection connection = decoder.duckDb().connect()) {
            return Rows.of(
                    connection,
                    "SELECT COLUMNS(*)::VARCHAR FROM (SELECT " + columns + " FROM " + decoded.relation() + ")");
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
