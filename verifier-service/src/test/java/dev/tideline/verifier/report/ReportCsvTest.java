package dev.tideline.verifier.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Problem;
import dev.tideline.core.Service;
import dev.tideline.core.api.Report;
import dev.tideline.core.event.Delivered;
import dev.tideline.core.event.Pass;
import dev.tideline.testing.RunScript;
import dev.tideline.verifier.verdict.Verdict;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;

class ReportCsvTest {
    @Test
    void hasALinePerTableAndDestinationAndKeepsAServersTextAsText() throws IOException {
        RunScript run = new RunScript("r1", RunScript.config("", "base: {source: erp, tables: [M.A]}"))
                .fired("a")
                .delivered("a", "dev")
                .outcome(
                        "a",
                        Pass.REGULAR,
                        "qa",
                        new Delivered.Failed(new Problem(ErrorCode.STORAGE_UNREACHABLE, "=1+1,\n\"so\"")));
        Report report =
                Verdict.of(run.progress(), Set.of(Service.DELIVERY), Duration.ofMinutes(5), List.of(), RunScript.START);

        assertThat(CSVFormat.RFC4180
                        .builder()
                        .setHeader()
                        .get()
                        .parse(new StringReader(ReportCsv.render(report)))
                        .getRecords())
                .extracting(
                        line -> line.get("table"),
                        line -> line.get("destination"),
                        line -> line.get("status"),
                        line -> line.get("rows"),
                        line -> line.get("messages"))
                .containsExactly(
                        tuple("a", "dev", "delivered", "10", ""),
                        tuple("a", "qa", "failed", "10", "'=1+1,\n\"so\""),
                        tuple("", "", "", "", "The delivery service has said nothing for 5m."));
    }
}
