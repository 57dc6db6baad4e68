package dev.tideline.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.extract.Content;
import dev.tideline.simulator.extract.ProducedFile;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class VariantTest extends WithPod {
    @ParameterizedTest
    @EnumSource(Variant.class)
    void everyVariantDeliversTheSameValues(Variant variant) throws Exception {
        orders.put(Map.of("OrderId", "1", "Amount", "-0.00000015", "LastUpdateDate", "2026-03-02 04:00:00.000000"));
        fusion.serve(variant);
        assertThat(client.extract(ordersJob()))
                .map(VariantTest::values)
                .containsExactlyElementsOf(
                        liveOrders().stream().map(VariantTest::values).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BOM                    | ^\\uFEFFAMOUNT
            CRLF                   | DATE,NOTE,ORDERID\\r\\n
            QUOTE_EVERY_VALUE      | ^"AMOUNT","CREATIONDATE"
            COLUMNS_IN_STORE_ORDER | ^ORDERID,NOTE
            DATES_AS_TIMESTAMPS    | ,2026-03-09 00:00:00.000000,
            NINE_FRACTION_DIGITS   | 04:00:10.000000000,
            SHORTEST_FRACTION      | 04:00:10,
            SCIENTIFIC_NUMBERS     | (?m)^-5.0E-1,
            NO_LEADING_ZERO        | (?m)^-\\.5,
            """)
    void spellsTheCsv(Variant variant, String pattern) throws Exception {
        orders.put(Map.of(
                "OrderId",
                "1",
                "Amount",
                "-0.5",
                "DueDate",
                "2026-03-09",
                "LastUpdateDate",
                "2026-03-02 04:00:10.000000"));
        assertThat(csv()).doesNotContainPattern(pattern);
        fusion.serve(variant);
        assertThat(csv()).containsPattern(pattern);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MANIFEST_NAME_CONSTANT  | MANIFEST.MF
            MANIFEST_NAME_TIME_ONLY | MANIFEST-\\d{8}_\\d{6}.MF
            MANIFEST_NAME_CONSUMED  | [\\d_]+MANIFEST[\\d_]+.MF
            MANIFEST_NAME_JOB_ONLY  | MANIFEST_DATA_4711.MF
            UNDERSCORES_IN_NAMES    | MANIFEST_DATA_4711_SCHEDULE_9001_REQUEST_9001_.*
            NAME_PREFIX             | erp_file_.*
            MILLIS_IN_NAMES         | .*_\\d{6}_\\d{3}.zip
            JOB_ID_IN_STATUS_NAME   | EXTRACT_STATUS_DATA_4711-SCHEDULE_9001_REQUEST_9001.JSON
            GZIP                    | .*csv.gz
            """)
    void namesTheFiles(Variant variant, String pattern) throws Exception {
        fusion.serve(variant);
        assertThat(fusion.files(client.run(ordersJob())))
                .anyMatch(file -> file.name().matches(pattern));
    }

    @Test
    void countsSplitPartsButNotMetadata() throws Exception {
        fusion.serve(
                Variant.SPLIT_PARTS, Variant.METADATA_FILES, Variant.HEADER_IN_FIRST_PART_ONLY, Variant.ROOT_PART_LAST);
        assertThat(client.extract(ordersJob())).isEqualTo(liveOrders());
        assertThat(client.manifest()).hasSize(4);
        assertThat(client.status(9001).path("filesCount").asInt()).isEqualTo(3);
    }

    @Test
    void statusFilesMayBeOldOrAbsent() throws Exception {
        fusion.serve(Variant.OLD_STATUS_LAYOUT);
        assertThat(client.status(client.run(ordersJob())).has("filesCount")).isFalse();
        fusion.serve(Variant.NO_STATUS_FILE_IN_UCM);
        assertThat(fusion.files(client.run(ordersJob())))
                .extracting(ProducedFile::content)
                .containsExactly(Content.DATA, Content.MANIFEST);
    }

    private String csv() throws Exception {
        return String.join(
                "",
                CsvFiles.entries(fusion.files(client.run(ordersJob())).get(0).bytes())
                        .values());
    }

    private static List<Object> values(Map<String, String> row) {
        return List.of(
                new BigDecimal(row.get("ORDERID")).stripTrailingZeros(),
                new BigDecimal(row.get("AMOUNT")).stripTrailingZeros(),
                row.get("NOTE"),
                row.get("DUEDATE").replace(" 00:00:00.000000", ""),
                LocalDateTime.parse(row.get("LASTUPDATEDATE").replace(' ', 'T')));
    }
}
