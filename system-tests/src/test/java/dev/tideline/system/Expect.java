package dev.tideline.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.api.Report;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Assertions that every system test needs. */
final class Expect {
    private Expect() {}

    static Report complete(Report report) {
        assertThat(report.problems()).isEmpty();
        assertThat(report.status()).isEqualTo(Report.Status.COMPLETE);
        return report;
    }

    /** The first problem with this code, in a run that failed. */
    static Report.Finding problem(Report report, ErrorCode code) {
        assertThat(report.status()).isEqualTo(Report.Status.FAILED);
        assertThat(report.problems())
                .as("%s", report.problems())
                .extracting(Report.Finding::code)
                .contains(code);
        return report.problems().stream()
                .filter(problem -> problem.code() == code)
                .findFirst()
                .orElseThrow();
    }

    static Report.Table table(Report report, String name) {
        return report.tables().stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .untilAsserted(assertion);
    }
}
