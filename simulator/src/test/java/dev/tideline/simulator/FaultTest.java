package dev.tideline.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.data.Column;
import dev.tideline.simulator.data.StoreDefinition;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FaultTest extends WithPod {
    @ParameterizedTest
    @CsvSource({
        "FAILED_STORE,FAILURE,0,0,9",
        "FAILED_STORE_WITH_PARTIAL_OUTPUT,FAILURE,4,1,9",
        "MISSING_COLUMNS,SUCCESS_WITH_WARNING,9,1,0",
        "WRONG_ROW_COUNT,SUCCESS,10,1,0",
        "DUPLICATE_ROWS,SUCCESS,12,1,0",
        "LOST_FILE,SUCCESS,9,0,0"
    })
    void aStoreGoesWrongInsideASucceededRequest(Fault fault, String status, int rows, int files, int rowsNextTime)
            throws Exception {
        fusion.faults().once(fault, "OrderPVO");
        long job = ordersJob();
        long request = client.run(job);
        client.await(request, "SUCCEEDED");
        assertThat(client.status(request).path("status").asText()).isEqualTo(status);
        assertThat(client.status(request).path("rowCount").asInt()).isEqualTo(rows);
        assertThat(client.search("dOriginalName <starts> `file_`")).hasSize(files);
        assertThat(client.extract(job)).hasSize(rowsNextTime);
    }

    @Test
    void oneFailureRemovesEveryStoresFilesUnlessItIsSilent() throws Exception {
        fusion.define(StoreDefinition.of("DemoAM.BadPVO", Column.integer("Id")));
        fusion.faults().always(Fault.FAILED_STORE, "BadPVO");
        assertThat(client.extract(client.job(Client.store(ORDERS), Client.store("DemoAM.BadPVO"))))
                .isEmpty();
        assertThat(client.extract(client.job(
                        Client.store(ORDERS), Client.store("DemoAM.BadPVO").put("isSilentError", true))))
                .hasSize(9);
    }

    @Test
    void aRequestInErrorLeavesWhatTheVariantSays() throws Exception {
        fusion.faults().always(Fault.REQUEST_ERROR);
        assertThat(fusion.files(client.run(ordersJob()))).isEmpty();
        assertThat(Client.text(client.about(9001, "getRequestDetail"), "errorWarningMessage"))
                .contains("aborted");
        fusion.serve(Variant.ERROR_LEAVES_MANIFEST, Variant.ERROR_LEAVES_STATUS_FILE);
        assertThat(client.status(client.run(ordersJob())).path("status").asText())
                .isEqualTo("FAILURE");
        assertThat(client.manifest()).isEmpty();
    }

    @Test
    void aFrozenWatermarkBringsEveryRowAgain() throws Exception {
        fusion.faults().always(Fault.FROZEN_WATERMARK);
        long job = ordersJob();
        client.run(job);
        assertThat(client.extract(job)).hasSize(9);
    }

    @ParameterizedTest
    @EnumSource(names = {"INLINE_BASE64", "ROOT_PART_LAST"})
    void aDownloadIsCutThenCorruptThenWhole(Variant variant) throws Exception {
        fusion.serve(variant);
        fusion.faults().once(Fault.CUT_DOWNLOAD).once(Fault.CORRUPT_DOWNLOAD);
        client.run(ordersJob());
        List<String> line = client.manifest().get(0);
        assertThatThrownBy(() -> client.fetch(line.get(1))).isInstanceOf(IOException.class);
        assertThat(Client.md5(client.fetch(line.get(1)))).isNotEqualTo(line.get(2));
        assertThat(Client.md5(client.fetch(line.get(1)))).isEqualTo(line.get(2));
    }

    @Test
    void aSubmitRunsThoughItsReplyIsLost() throws Exception {
        fusion.faults().once(Fault.LOST_SUBMIT_REPLY);
        long job = ordersJob();
        assertThatThrownBy(() -> client.submit(job)).isInstanceOf(IOException.class);
        assertThat(fusion.requests()).hasSize(1);
        client.await(9001, "SUCCEEDED");
    }

    @ParameterizedTest
    @CsvSource({"UNAVAILABLE,503", "THROTTLED,429", "LOGIN_PAGE,200"})
    void aCallIsTurnedAwayAsOftenAsAsked(Fault fault, int status) throws Exception {
        fusion.faults().times(2, fault);
        assertThat(client.rest("GET", "jobs", "").statusCode()).isEqualTo(status);
        assertThat(client.rest("GET", "jobs", "").body()).contains("<html>");
        assertThat(client.rest("GET", "jobs", "").body()).isEqualTo("[]");
    }

    @Test
    void slowJobCallsStillTakeEffect() throws Exception {
        fusion.faults().always(Fault.SLOW_JOB_CREATION).always(Fault.SLOW_JOB_DELETION, ORDERS);
        client.rest("DELETE", "jobs/" + ordersJob(), "");
        assertThat(fusion.jobs()).isEmpty();
        assertThat(fusion.faults().timesStruck(Fault.SLOW_JOB_DELETION)).isEqualTo(1);
    }
}
