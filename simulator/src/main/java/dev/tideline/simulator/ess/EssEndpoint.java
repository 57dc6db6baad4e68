package dev.tideline.simulator.ess;

import dev.tideline.simulator.behaviour.Fault;
import dev.tideline.simulator.behaviour.Faults;
import dev.tideline.simulator.http.Account;
import dev.tideline.simulator.http.Call;
import dev.tideline.simulator.http.Endpoint;
import dev.tideline.simulator.http.Gate;
import dev.tideline.simulator.http.Soap;
import dev.tideline.simulator.http.Xml;
import java.io.IOException;
import java.util.List;

/** The SOAP service of Oracle's Enterprise Scheduler. */
public final class EssEndpoint implements Endpoint {
    public static final String PATH = "/bi/ess/esswebservice";

    static final String SERVICE = "http://xmlns.oracle.com/scheduler";
    static final String TYPES = SERVICE + "/types";
    private static final List<String> ADDRESSING =
            List.of("http://schemas.xmlsoap.org/ws/2004/08/addressing", "http://www.w3.org/2005/08/addressing");

    private final Faults faults;
    private final Gate gate;
    private final Submissions submissions;
    private final Scheduler scheduler;

    public EssEndpoint(Faults faults, Gate gate, Submissions submissions, Scheduler scheduler) {
        this.faults = faults;
        this.gate = gate;
        this.submissions = submissions;
        this.scheduler = scheduler;
    }

    @Override
    public void answer(Call call) throws IOException {
        Xml envelope = gate.admitSoap(call, Account.Role.ESS_ADMINISTRATOR, true);
        Xml operation = envelope.child("Body").firstChild();
        checkAddressing(envelope.child("Header"), operation.name());
        String result = switch (operation.namespace().equals(SERVICE) ? operation.name() : "") {
            case "submitRequest" -> submit(call, operation);
            case "getRequestState" -> Xml.tag("state", request(operation).state());
            case "getRequestDetail" -> detail(request(operation));
            case "cancelRequest" -> cancel(request(operation));
            default -> throw Soap.clientFault("Unknown operation {" + operation.namespace() + "}" + operation.name());
        };
        call.reply(200, Soap.CONTENT_TYPE, Soap.envelope(element(operation.name() + "Response", result)));
    }

    static String element(String name, String content) {
        return "<ns0:" + name + " xmlns:ns0=\"" + SERVICE + "\" xmlns:t=\"" + TYPES + "\">" + content + "</ns0:" + name
                + ">";
    }

    private String submit(Call call, Xml operation) throws IOException {
        Request request = submissions.read(operation);
        gate.disturb(call, request.stores());
        scheduler.submit(request);
        if (faults.strikes(Fault.LOST_SUBMIT_REPLY, request.stores())) {
            throw new IOException("The reply is lost on purpose");
        }
        return Xml.tag("requestId", request.id());
    }

    private static String cancel(Request request) {
        if (!request.cancel()) {
            throw EssFaults.illegalState(
                    "Request " + request.id() + " cannot be cancelled in state " + request.state());
        }
        return "";
    }

    private static String detail(Request request) {
        var detail = new StringBuilder("<requestDetail>")
                .append(Xml.tag("t:requestId", request.id()))
                .append(Xml.tag("t:description", request.description()))
                .append(Xml.tag("t:parentRequestId", -1))
                .append(Xml.tag("t:state", request.state()))
                .append(Xml.tag("t:actualStartTime", request.submittedAt()));
        request.endedAt().ifPresent(time -> detail.append(Xml.tag("t:actualEndTime", time)));
        detail.append("<t:requestParameters>");
        request.parameters()
                .forEach((name, value) -> detail.append("<t:parameter>")
                        .append(Xml.tag("t:dataType", name.equals("JOB_ID") ? "LONG" : "STRING"))
                        .append(Xml.tag("t:name", name))
                        .append(Xml.tag("t:value", value))
                        .append("</t:parameter>"));
        detail.append("</t:requestParameters>");
        if (!request.message().isEmpty()) {
            detail.append(Xml.tag("t:errorType", "SYSTEM"))
                    .append(Xml.tag("t:errorWarningMessage", request.message()))
                    .append(Xml.tag(
                            "t:errorWarningDetail",
                            "oracle.as.scheduler.ExecutionErrorException: " + request.message()));
        }
        return detail.append("</requestDetail>").toString();
    }

    private Request request(Xml operation) {
        long id = Submissions.number(operation.child(SERVICE, "requestId").text());
        return scheduler.find(id).orElseThrow(() -> EssFaults.notFound("Request " + id + " was not found"));
    }

    private static void checkAddressing(Xml header, String operation) {
        Xml action = header.child("Action");
        if (!ADDRESSING.contains(action.namespace())
                || header.child(action.namespace(), "MessageID").text().isEmpty()) {
            throw Soap.clientFault("A required header representing a Message Addressing Property is not present");
        }
        if (!(action.text().equals(operation)
                || action.text().equals(SERVICE + "/" + operation)
                || action.text().endsWith(PATH))) {
            throw Soap.clientFault("The action " + action.text() + " cannot be processed at the receiver");
        }
    }
}
