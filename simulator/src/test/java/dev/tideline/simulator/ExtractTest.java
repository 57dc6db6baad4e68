package dev.tideline.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.data.Column;
import dev.tideline.simulator.data.StoreDefinition;
import dev.tideline.simulator.extract.Content;
import dev.tideline.simulator.extract.ProducedFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtractTest extends WithPod {
    @Test
    void eachJobResumesFromItsOwnDateLessThePruneTime() throws Exception {
        long job = ordersJob();
        client.run(job);
        assertThat(client.extract(job)).isEmpty();
        orders.put(Map.of("OrderId", "1", "Note", "a \"b\",\nc"));
        assertThat(client.extract(job))
                .singleElement()
                .matches(row -> row.get("NOTE").equals("a \"b\",\nc"));
        fusion.clock().advance(Duration.ofHours(25));
        assertThat(client.extract(job)).hasSize(1);
        assertThat(client.extract(job)).isEmpty();
        assertThat(client.extract(ordersJob())).isEqualTo(liveOrders());
    }

    @Test
    void aPutKeepsTheDateUnlessThePodResetsIt() throws Exception {
        client.putJob("a", Client.store(ORDERS));
        client.run(4711);
        client.putJob("a", Client.store(ORDERS));
        assertThat(client.extract(4711)).isEmpty();
        fusion.serve(Variant.PUT_RESETS_LAST_EXTRACT_DATE);
        client.putJob("a", Client.store(ORDERS));
        assertThat(client.extract(4711)).hasSize(9);
    }

    @Test
    void incrementsAndKeysRebuildAnEvolvingStore() throws Exception {
        orders.addColumn(Column.lastUpdate("SiteLastUpdateDate"));
        long job = ordersJob();
        var copy = new HashMap<String, Map<String, String>>();
        for (int day = 0; day < 8; day++) {
            client.extract(job).forEach(row -> copy.put(row.get("ORDERID"), row));
            copy.keySet()
                    .retainAll(client.extract(job, "EXTRACT_JOB_TYPE", "PRIMARY_KEY_EXTRACT").stream()
                            .map(row -> row.get("ORDERID"))
                            .toList());
            assertThat(copy.values()).containsExactlyInAnyOrderElementsOf(liveOrders());
            fusion.evolve();
            fusion.clock().advance(Duration.ofDays(2));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            $Amount > 9.5                                              | 2
            NOT $Amount > 9.5                                          | 1
            $Amount IS NULL OR $Amount = 1e1                           | 23
            $Amount IS NOT NULL and ($Note = 'it''s' or $OrderId < 0)  | 1
            $OrderId IN (1, 3) OR $OrderId = 2 AND $Note = 'x'         | 13
            $OrderId NOT IN (1) AND $OrderId BETWEEN 1 AND 2           | 2
            $LastUpdateDate > TIMESTAMP '2026-03-01 00:00:00'          | 23
            $LastUpdateDate <= DATE '2026-03-01'                       | 1
            """)
    void evaluatesFilters(String filter, String ids) throws Exception {
        fusion.define(StoreDefinition.of(ORDERS, orders.columns()))
                .put(Map.of("OrderId", "1", "Amount", "9", "Note", "it's", "LastUpdateDate", "2026-03-01 00:00:00.000"))
                .put(Map.of("OrderId", "2", "Amount", "10.0", "LastUpdateDate", "2026-03-01 00:00:00.000001"))
                .put(Map.of("OrderId", "3", "LastUpdateDate", "4712-12-31 00:00:00"));
        long job = client.job(Client.store(ORDERS).put("filters", filter.replace("$", "__DATASTORE__.")));
        assertThat(client.extract(job).stream().map(row -> row.get("ORDERID")).collect(Collectors.joining()))
                .isEqualTo(ids);
    }

    @Test
    void warnsOfASelectedColumnThatIsGone() throws Exception {
        long job = client.job(Client.store(ORDERS, "OrderId", "Note"));
        orders.dropColumn("Note");
        assertThat(client.extract(job).get(0)).containsOnlyKeys("ORDERID");
        assertThat(client.status(9001).path("errorMessage").asText()).isEqualTo("Missing columns [Note]");
    }

    @Test
    void failsAStoreOfOverAThousandSelectedColumns() throws Exception {
        IntStream.range(0, 995).forEach(i -> orders.addColumn(Column.text("Extra" + i)));
        assertThat(client.status(client.run(ordersJob())).path("errorMessage").asText())
                .contains("ORA-01792");
        assertThat(client.extract(client.job(Client.store(ORDERS, "OrderId")))).hasSize(9);
    }

    @Test
    void writesDataThenKeysWithTheManifestsLast() throws Exception {
        long request = client.run(ordersJob(), "EXTRACT_JOB_TYPE", "VO_AND_PK_EXTRACT");
        List<ProducedFile> files = fusion.files(request);
        assertThat(files)
                .extracting(ProducedFile::content)
                .containsExactly(
                        Content.DATA,
                        Content.STATUS,
                        Content.PRIMARY_KEYS,
                        Content.STATUS,
                        Content.MANIFEST,
                        Content.MANIFEST);
        assertThat(files.get(0).name())
                .matches("file_demoam_shopam_orderpvo-batch\\d+-\\d{8}_\\d{6}\\.zip")
                .isNotEqualTo(files.get(2).name());
        assertThat(CsvFiles.entries(files.get(2).bytes()).keySet())
                .singleElement()
                .matches(name -> name.endsWith(".pecsv"));
    }

    @Test
    void dropsFullThenIncrementalExtractsIntoADirectory(@TempDir Path directory) throws Exception {
        List<ProducedFile> full = fusion.drop(directory, Drop.full(List.of("OrderPVO")));
        orders.put(Map.of("OrderId", "1"));
        List<ProducedFile> next = fusion.drop(
                directory, Drop.incremental(List.of(ORDERS)).withKeys().withStatusFile());
        assertThat(Files.readAllLines(directory.resolve(full.get(1).name())))
                .containsExactly(
                        "PLV_KEY=FUSION_13_0",
                        full.get(0).name() + ";" + full.get(0).md5());
        assertThat(next).extracting(ProducedFile::rows).containsExactly(1L, 0L, 10L, 0L, 0L);
        assertThat(next.get(4).name())
                .startsWith("MANIFEST-")
                .isGreaterThan(full.get(1).name());
        fusion.close();
        assertThat(full.get(0).path().getParent()).doesNotExist();
    }
}
