package dev.tideline.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.simulator.behaviour.Variant;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UcmTest extends WithPod {
    @Test
    void pagesTwentyFiveAtATimeInEitherOrder() throws Exception {
        long job = ordersJob();
        for (int i = 0; i < 9; i++) {
            client.run(job);
        }
        assertThat(client.search(""))
                .hasSize(25)
                .first()
                .matches(row -> row.get("dID").equals("50027"));
        assertThat(client.search("", "StartRow", "26", "SortField", "dID", "SortOrder", "ASC"))
                .extracting(row -> row.get("dID"))
                .containsExactly("50026", "50027");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dOriginalName <starts> `manifest` <AND> dSecurityGroup <matches> `OBIAImport`            | 1
            dOriginalName <matches> `MANIFEST`                                                       | 0
            dDocTitle <substring> `REQUEST_9001`                                                     | 2
            dID <matches> `50001` <OR> dDocTitle <starts> `M` <AND> dDocTitle <ends> `JSON`          | 1
            (dID <matches> `50001` <OR> dDocTitle <starts> `M`) <AND> <NOT> dDocTitle <ends> `JSON`  | 2
            """)
    void searches(String query, int found) throws Exception {
        client.run(ordersJob());
        assertThat(client.search(query)).hasSize(found);
    }

    @Test
    void reportsErrorsInAFieldOrAsAFault() throws Exception {
        assertThat(Client.fields(Client.xml(client.ucm("GET_SEARCH_RESULTS", "QueryText", "dNope <starts> `a`")
                        .get(""))))
                .containsEntry("StatusCode", "-1");
        fusion.serve(Variant.UCM_ERRORS_AS_FAULTS);
        assertThat(Client.text(Client.xml(client.ucm("GET_FILE", "dID", "1").get("")), "faultstring"))
                .contains("does not exist");
    }

    @Test
    void aFileCanBeFetchedBeforeItIsIndexed() throws Exception {
        fusion.ucm().indexLag(Duration.ofHours(1));
        client.run(ordersJob());
        assertThat(client.search("")).isEmpty();
        assertThat(client.fetch("50001")).isEqualTo(fusion.files(ORDERS).get(0).bytes());
    }

    @Test
    void filesGoByDeletionOrExpiry() throws Exception {
        client.run(ordersJob());
        client.ucm("DELETE_DOC", "dID", "50001");
        assertThat(client.search("")).hasSize(2);
        fusion.clock().advance(Duration.ofDays(91));
        assertThat(client.search("")).isEmpty();
    }
}
