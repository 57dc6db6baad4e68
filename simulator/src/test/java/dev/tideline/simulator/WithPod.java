package dev.tideline.simulator;

import dev.tideline.simulator.data.Column;
import dev.tideline.simulator.data.Store;
import dev.tideline.simulator.data.StoreDefinition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** A fresh pod for each test, with one store of nine orders. */
abstract class WithPod {
    static final String ORDERS = "DemoAM.ShopAM.OrderPVO";

    final FusionSimulator fusion =
            FusionSimulator.start(SimulatorOptions.quick().withoutCatalog().speed(2000));
    final Client client = new Client(fusion);
    final Store orders = fusion.define(StoreDefinition.of(
                    ORDERS,
                    Column.integer("OrderId").asKey(),
                    Column.text("Note"),
                    Column.number("Amount"),
                    Column.date("DueDate"),
                    Column.creation("CreationDate"),
                    Column.lastUpdate("LastUpdateDate"))
            .withGeneratedRows(9));

    long ordersJob() throws Exception {
        return client.job(Client.store(ORDERS));
    }

    List<Map<String, String>> liveOrders() {
        return CsvFiles.upperCased(orders.rows());
    }

    @AfterEach
    void stop() {
        fusion.close();
    }
}
