package dev.tideline.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.ess.Request;
import dev.tideline.simulator.ess.State;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulerTest extends WithPod {
    @Test
    void aRequestPassesThroughEveryState() throws Exception {
        long request = client.run(ordersJob());
        assertThat(fusion.requests().get(0).history())
                .containsExactly(State.WAIT, State.READY, State.RUNNING, State.COMPLETED, State.SUCCEEDED);
        assertThat(Client.text(client.about(request, "getRequestDetail"), "actualEndTime"))
                .isNotEmpty();
        assertThat(Client.text(client.about(request, "cancelRequest"), "IllegalStateException"))
                .isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"submitRequest", "http://xmlns.oracle.com/scheduler/submitRequest", "https://pod" + Client.ESS})
    void takesEachFormOfAction(String action) throws Exception {
        assertThat(Client.text(
                        client.ess(Client.addressing(action), "submitRequest", Client.submission(ordersJob())),
                        "requestId"))
                .isEqualTo("9001");
    }

    @Test
    void takesAUsernameTokenOnlyWhileItIsFreshAndRight() throws Exception {
        fusion.clock().advance(Duration.ofDays(9));
        assertThat(faultWithToken(fusion.password(), Instant.now())).isEmpty();
        assertThat(faultWithToken(fusion.password(), Instant.now().minusSeconds(300)))
                .endsWith("MessageExpired");
        assertThat(faultWithToken("wrong", Instant.now())).endsWith("FailedAuthentication");
    }

    @ParameterizedTest
    @CsvSource({
        "ess.biccc,ess.bicc",
        "VO_EXTRACT,ALL",
        "EXTRACT_JOB_TYPE,EXTRACT_TYPE",
        ">4711<,>1<",
        "LONG,STRING",
        "BI Cloud,BI"
    })
    void refusesAWrongSubmit(String right, String wrong) throws Exception {
        assertThat(Client.text(
                        client.ess(
                                "submitRequest", Client.submission(ordersJob()).replace(right, wrong)),
                        "Fault"))
                .isNotEmpty();
        assertThat(fusion.requests()).isEmpty();
    }

    @Test
    void aHangingJobEndsOnlyByCancelAndLeavesNothing() throws Exception {
        fusion.faults().once(Fault.HANGING_JOB);
        long job = ordersJob();
        long request = hang(job);
        client.run(ordersJob());
        client.about(request, "cancelRequest");
        client.await(request, "CANCELLED");
        assertThat(fusion.cancelledRequests()).extracting(Request::id).containsExactly(request);
        assertThat(fusion.files(request)).isEmpty();
        assertThat(client.extract(job)).hasSize(9);
        assertThat(fusion.mostInFlight()).isEqualTo(2);
    }

    @Test
    void aSecondSubmitIsRefusedOrBlocked() throws Exception {
        fusion.faults().once(Fault.HANGING_JOB);
        long job = ordersJob();
        long first = hang(job);
        fusion.serve(Variant.SECOND_SUBMIT_REFUSED);
        assertThat(Client.text(client.ess("submitRequest", Client.submission(job)), "IllegalStateException"))
                .isNotEmpty();
        fusion.serve(Variant.SECOND_SUBMIT_BLOCKED);
        long second = client.submit(job);
        client.await(second, "BLOCKED");
        client.about(first, "cancelRequest");
        client.await(second, "SUCCEEDED");
    }

    private long hang(long job) throws Exception {
        long request = client.submit(job);
        client.await(request, "RUNNING");
        return request;
    }

    private String faultWithToken(String password, Instant created) throws Exception {
        String header = """
                <Security xmlns='http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-secext-1.0.xsd'>
                <UsernameToken><Username>%s</Username><Password>%s</Password></UsernameToken>
                <Timestamp><Created>%s</Created><Expires>%s</Expires></Timestamp></Security>
                """.formatted(fusion.username(), password, created, created.plusSeconds(120))
                + Client.addressing("submitRequest").replace("www.w3.org/2005/08", "schemas.xmlsoap.org/ws/2004/08");
        return Client.text(client.ess(header, "submitRequest", Client.submission(ordersJob())), "faultcode");
    }
}
