package dev.tideline.verifier;

import dev.tideline.core.Json;
import dev.tideline.core.api.CheckReply;
import dev.tideline.core.api.Report;
import dev.tideline.core.config.Config;
import dev.tideline.core.config.ReportConfig;
import dev.tideline.runtime.http.Refusal;
import dev.tideline.storage.Landing;
import dev.tideline.verifier.report.Postman;
import dev.tideline.verifier.report.ReportCsv;
import dev.tideline.verifier.report.ReportHtml;
import dev.tideline.verifier.report.Reports;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

@Path("/internal")
public class VerifierResource {
    private final Reports reports;
    private final ReportHtml html;
    private final Postman postman;
    private final Landing landing;
    private final Config config;

    VerifierResource(Reports reports, ReportHtml html, Postman postman, Landing landing, Config config) {
        this.reports = reports;
        this.html = html;
        this.postman = postman;
        this.landing = landing;
        this.config = config;
    }

    @GET
    @Path("/reports/{run}/{format:json|csv|html}")
    public Response report(@PathParam("run") String run, @PathParam("format") String format) {
        Report report = reports.find(run).orElseThrow(() -> Refusal.notFound("Run " + run + " has no report yet."));
        Response.ResponseBuilder reply = switch (format) {
            case "csv" -> Response.ok(ReportCsv.render(report), ReportCsv.MEDIA_TYPE);
            case "html" -> Response.ok(html.render(report), "text/html; charset=UTF-8");
            default -> Response.ok(Json.bytes(report), "application/json");
        };
        return reply.build();
    }

    @POST
    @Path("/check")
    public CheckReply check() {
        List<CheckReply.Result> results = new ArrayList<>();
        results.add(CheckReply.Result.of(
                "landing", "list", () -> landing.pending().limit(1).forEach(file -> {})));
        ReportConfig.Mail mail = config.report().mail();
        if (mail != null) {
            results.add(
                    CheckReply.Result.of("mail " + mail.host(), "send a test message", () -> postman.sendTest(mail)));
        }
        return new CheckReply(results, Map.of());
    }
}
