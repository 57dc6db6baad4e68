package dev.tideline.verifier.report;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.api.Report;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.stream.Stream;

/** What the reports say, for Prometheus. Every series exists from the start, so that its first step up is seen. */
@Singleton
class ReportMetrics {
    private final MeterRegistry metrics;

    ReportMetrics(MeterRegistry metrics) {
        this.metrics = metrics;
    }

    void register(@Observes StartupEvent start, Reports reports) {
        Stream.of(Report.Status.values())
                .forEach(status -> metrics.counter("tideline.reports", "status", status.word()));
        Stream.of(ErrorCode.values()).forEach(code -> metrics.counter("tideline.findings", "code", code.name()));
        Gauge.builder("tideline.last.report.timestamp.seconds", reports::lastReportTime)
                .register(metrics);
    }

    void count(Report report) {
        metrics.counter("tideline.reports", "status", report.status().word()).increment();
        metrics.summary("tideline.run.seconds").record(report.seconds());
        report.findings().forEach(finding -> count(finding.code()));
    }

    void count(ErrorCode code) {
        metrics.counter("tideline.findings", "code", code.name()).increment();
    }
}
