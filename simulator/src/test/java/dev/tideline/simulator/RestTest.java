package dev.tideline.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.http.Account;
import org.junit.jupiter.api.Test;

class RestTest extends WithPod {
    @Test
    void describesAStoreWithItsSizesAsStrings() throws Exception {
        JsonNode columns = client.get("datastores/" + ORDERS + "?locale=ko").path("columns");
        assertThat(columns.get(0).path("isPrimaryKey").asBoolean()).isTrue();
        assertThat(columns.get(1).path("scale").textValue()).isEqualTo("-127");
        assertThat(columns.get(5).path("isLastUpdateDate").asBoolean()).isTrue();
        assertThat(client.rest("GET", "datastores/OrderPVO", "").statusCode()).isEqualTo(500);
    }

    @Test
    void listsStoresInEitherShape() throws Exception {
        assertThat(client.get("datastores").at("/dataStores/0/dataStoreId").asText())
                .isEqualTo(ORDERS);
        fusion.serve(Variant.BARE_STORE_LIST, Variant.STORE_LIST_OF_NAMES);
        assertThat(client.get("datastores").get(0).asText()).isEqualTo(ORDERS);
    }

    @Test
    void matchesJobsByNameAndListsThemWithoutIds() throws Exception {
        assertThat(client.putJob("a", Client.store(ORDERS)).body())
                .isEqualTo("{\"status\":\"SUCCESS\",\"id\":\"4711\"}");
        fusion.serve(Variant.NUMERIC_JOB_ID);
        assertThat(client.putJob("a", Client.store(ORDERS)).body()).contains("\"id\":4711");
        assertThat(client.get("jobs/")).singleElement().matches(job -> job.has("name") && !job.has("id"));
        assertThat(client.get("jobs/4711")
                        .at("/dataStores/0/dataStoreMeta/dataStoreKey")
                        .asText())
                .isEqualTo(ORDERS);
    }

    @Test
    void answersForMissingJobsAsAPodDoes() throws Exception {
        long job = ordersJob();
        assertThat(client.rest("DELETE", "jobs/" + job, "").statusCode()).isEqualTo(200);
        assertThat(client.rest("DELETE", "jobs/" + job, "").statusCode()).isEqualTo(200);
        assertThat(client.get("jobs/" + job).path("message").asText()).isEqualTo("Invalid Job Id provided");
        assertThat(client.rest("GET", "jobs/name", "").statusCode()).isEqualTo(404);
    }

    @Test
    void refusesABadJobAndCreatesNothing() throws Exception {
        assertThat(client.putJob("a", Client.store(ORDERS), Client.store("No.Such"))
                        .body())
                .contains("JBO-26048", "C_JOB_DATA_STORE_REL_C_DA_FK1");
        assertThat(client.putJob("a", Client.store(ORDERS).put("filters", "__DATASTORE__.Nope = 1"))
                        .body())
                .contains("Nonexistent column");
        assertThat(client.putJob(
                                "a",
                                Client.store(ORDERS).put("filters", "__DATASTORE__.OrderId = 1" + " ".repeat(4000)))
                        .body())
                .contains("4000");
        assertThat(client.putJob("a", Client.store(ORDERS).put("chunkType", "DATE"))
                        .statusCode())
                .isEqualTo(400);
        assertThat(client.rest("PUT", "jobs", "{").statusCode()).isEqualTo(400);
        assertThat(fusion.jobs()).isEmpty();
    }

    @Test
    void locksTheAccountAfterFiveWrongPasswords() throws Exception {
        client.password = "wrong";
        for (int i = 0; i < 5; i++) {
            assertThat(fusion.account().isLocked()).isFalse();
            assertThat(client.rest("GET", "jobs", "").statusCode()).isEqualTo(401);
        }
        client.password = fusion.password();
        assertThat(client.rest("GET", "jobs", "").statusCode()).isEqualTo(401);
        assertThat(fusion.account().failedLogins()).isEqualTo(6);
    }

    @Test
    void redirectsAUserWithoutTheRole() throws Exception {
        fusion.account().revoke(Account.Role.BICC_ADMINISTRATOR);
        assertThat(client.rest("GET", "jobs", "").statusCode()).isEqualTo(302);
    }

    @Test
    void aRefreshGivesOldIdsToForeignJobs() throws Exception {
        long job = ordersJob();
        long request = client.run(job);
        fusion.refreshPod();
        assertThat(client.get("jobs/" + job).path("name").asText()).startsWith("foreign");
        assertThat(Client.text(client.about(request, "getRequestState"), "NotFoundException"))
                .isNotEmpty();
        assertThat(client.search("")).isEmpty();
    }
}
