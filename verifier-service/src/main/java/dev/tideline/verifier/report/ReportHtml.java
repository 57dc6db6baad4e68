package dev.tideline.verifier.report;

import dev.tideline.core.api.Report;
import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import jakarta.inject.Singleton;

/** The report as a page. Qute escapes every value in it. */
@Singleton
public class ReportHtml {
    private final Template template;

    ReportHtml(@Location("report.html") Template template) {
        this.template = template;
    }

    public String render(Report report) {
        return template.data("page", new ReportPage(report)).render();
    }
}
