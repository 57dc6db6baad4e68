package dev.tideline.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.simulator.data.Catalog;
import dev.tideline.simulator.data.Changes;
import dev.tideline.simulator.data.Column;
import dev.tideline.simulator.data.InvoiceExtract;
import dev.tideline.simulator.data.Store;
import dev.tideline.simulator.data.StoreDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataTest {
    private final FusionSimulator fusion = FusionSimulator.start(SimulatorOptions.quick());

    @AfterEach
    void stop() {
        fusion.close();
    }

    @Test
    void theCatalogHas205DistinctStoresInFourLevels() {
        var levels = new HashMap<String, Integer>();
        fusion.catalog()
                .groups()
                .forEach(group -> levels.put(
                        group.name(),
                        1
                                + group.dependsOn().stream()
                                        .mapToInt(levels::get)
                                        .max()
                                        .orElse(0)));
        assertThat(levels.values()).containsOnly(1, 2, 3, 4);
        assertThat(fusion.stores())
                .map(store -> store.name().replaceAll(".*\\.", "").toLowerCase(Locale.ROOT))
                .hasSize(205)
                .doesNotHaveDuplicates();
        assertThat(fusion.store(Catalog.WITH_COMPOSITE_KEY).columns())
                .filteredOn(Column::isKey)
                .hasSize(2);
        assertThat(fusion.store(Catalog.WITH_TWO_LAST_UPDATES).columns())
                .filteredOn(Column::isLastUpdate)
                .hasSize(2);
        assertThat(fusion.store(Catalog.WITHOUT_LAST_UPDATE).columns()).noneMatch(Column::isLastUpdate);
        assertThat(fusion.store(Catalog.WITHOUT_KEY).columns()).noneMatch(Column::isKey);
        assertThat(fusion.catalog().storeNames()).contains(Catalog.INVOICES, Catalog.SUPPLIERS);
    }

    @Test
    void sizesFollowTheRealPercentiles() {
        List<StoreDefinition> stores = fusion.catalog().stores(1, Long.MAX_VALUE).stream()
                .sorted(Comparator.comparing(StoreDefinition::generatedRows))
                .toList();
        assertThat(stores.get(102).generatedRows()).isBetween(65L, 80L);
        assertThat(stores.get(102).duration()).isEqualTo(Duration.ofSeconds(10));
        assertThat(stores.get(204).duration()).isBetween(Duration.ofSeconds(250), Duration.ofSeconds(300));
    }

    @Test
    void theStoresThatTestsNameHaveRows() {
        assertThat(List.of(
                        Catalog.INVOICES,
                        Catalog.SUPPLIERS,
                        Catalog.WITH_COMPOSITE_KEY,
                        Catalog.WITH_TWO_LAST_UPDATES,
                        Catalog.WITHOUT_LAST_UPDATE,
                        Catalog.WITHOUT_KEY))
                .allSatisfy(name ->
                        assertThat(fusion.store(name).rowCount()).as(name).isPositive());
    }

    @Test
    void evolvingMakesEveryKindOfChangeAndKeepsKeysUnique() {
        fusion.evolve();
        Changes changes = fusion.evolve();
        assertThat(List.of(
                        changes.inserts(),
                        changes.updates(),
                        changes.deletes(),
                        changes.returns(),
                        changes.lateCommits()))
                .allMatch(count -> count > 0);
        for (Store store : fusion.stores()) {
            List<String> key = store.columns().stream()
                    .filter(Column::isKey)
                    .map(Column::name)
                    .toList();
            Stream<Map<String, String>> keys = store.streamRows()
                    .map(row -> key.isEmpty() ? row : key.stream().collect(Collectors.toMap(name -> name, row::get)));
            assertThat(Stream.concat(keys, store.deletedKeys().stream())).doesNotHaveDuplicates();
        }
    }

    @Test
    void theSameSeedGivesTheSameData() {
        try (var twin = FusionSimulator.start(SimulatorOptions.quick())) {
            assertThat(twin.evolve()).isEqualTo(fusion.evolve());
            assertThat(amounts(twin.store(Catalog.INVOICES))).isEqualTo(amounts(fusion.store(Catalog.INVOICES)));
        }
    }

    @Test
    void aDeletedRowOfAStoreWithoutAKeyStaysDeletedWhenAColumnIsAdded() {
        Store store =
                fusion.define(StoreDefinition.of("A.B", Column.number("Amount")).withGeneratedRows(3));
        store.delete(amounts(store).get(0)).addColumn(Column.text("Note"));
        assertThat(store.rows()).hasSize(2);
    }

    @Test
    void theInvoiceExtractHasChangeSetsOfOnePercent(@TempDir Path directory) {
        Store invoices = fusion.define(InvoiceExtract.of(2000));
        List<Map<String, String>> before = invoices.rows();
        fusion.drop(directory, Drop.full(List.of(invoices.name())));
        invoices.updateNewest(0.01);
        assertThat(invoices.columns()).hasSize(40);
        assertThat(invoices.rows())
                .startsWith(before.get(0))
                .contains(before.get(1979))
                .doesNotContain(before.get(1980));
        invoices.updateEvenly(0.01);
        fusion.clock().advance(Duration.ofSeconds(1));
        assertThat(fusion.drop(directory, Drop.incremental(List.of(invoices.name())))
                        .get(0)
                        .rows())
                .isEqualTo(40);
    }

    private static List<String> amounts(Store store) {
        return store.streamRows().map(row -> row.get("Amount")).toList();
    }
}
