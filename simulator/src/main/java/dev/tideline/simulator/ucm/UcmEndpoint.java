package dev.tideline.simulator.ucm;

import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.extract.ProducedFile;
import dev.tideline.simulator.http.Account;
import dev.tideline.simulator.http.Call;
import dev.tideline.simulator.http.Download;
import dev.tideline.simulator.http.Endpoint;
import dev.tideline.simulator.http.Gate;
import dev.tideline.simulator.http.Refusal;
import dev.tideline.simulator.http.Soap;
import dev.tideline.simulator.http.Xml;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** UCM's generic SOAP port, and its plain download. */
public final class UcmEndpoint implements Endpoint {
    public static final String PATH = "/idcws/GenericSoapPort";
    public static final String DOWNLOAD_PATH = "/cs/idcplg";

    static final String NAMESPACE = "http://www.oracle.com/UCM";

    private final Pod pod;
    private final Gate gate;
    private final ContentServer ucm;

    public UcmEndpoint(Pod pod, Gate gate, ContentServer ucm) {
        this.pod = pod;
        this.gate = gate;
        this.ucm = ucm;
    }

    @Override
    public void answer(Call call) throws IOException {
        Xml request = gate.admitSoap(call, Account.Role.UCM_READER, false)
                .child("Body")
                .child(NAMESPACE, "GenericRequest");
        if (!request.attribute("webKey").equals("cs")) {
            throw Soap.clientFault("Expected a GenericRequest with webKey cs");
        }
        Xml service = request.child(NAMESPACE, "Service");
        var fields = new HashMap<String, String>();
        service.child(NAMESPACE, "Document")
                .children()
                .forEach(field -> fields.put(field.attribute("name"), field.text()));
        var reply = new UcmReply(call, pod, service.attribute("IdcService"));
        try {
            switch (service.attribute("IdcService")) {
                case "GET_SEARCH_RESULTS" -> reply.send(search(fields));
                case "GET_FILE" -> reply.send(fetch(call, fields));
                case "DELETE_DOC" -> reply.send(delete(document(fields)));
                default ->
                    throw new IllegalArgumentException("No service defined for " + service.attribute("IdcService"));
            }
        } catch (IllegalArgumentException e) {
            String message = String.valueOf(e.getMessage());
            if (pod.has(Variant.UCM_ERRORS_AS_FAULTS)) {
                throw Soap.serverFault(message, "");
            }
            reply.send(UcmReply.field("StatusCode", e instanceof NoSuchDocument ? -16 : -1)
                    + UcmReply.field("StatusMessage", message));
        }
    }

    public void download(Call call) throws IOException {
        gate.admit(call, Account.Role.UCM_READER);
        if (!"GET_FILE".equals(call.query().get("IdcService"))) {
            throw Refusal.page(400, "Content Server Request Failed");
        }
        try {
            ProducedFile file = fetch(call, call.query()).file();
            Download.send(file, 0, file.size(), call.begin(200, "application/octet-stream", file.size()), pod.faults());
        } catch (IllegalArgumentException e) {
            throw Refusal.page(404, "Content Server Request Failed");
        }
    }

    private String search(Map<String, String> fields) {
        Comparator<Document> order = Document.order(fields.getOrDefault("SortField", "dInDate"));
        List<Document> found = ucm.indexed()
                .filter(QueryText.parse(fields.getOrDefault("QueryText", "")))
                .sorted(fields.getOrDefault("SortOrder", "DESC").equalsIgnoreCase("ASC") ? order : order.reversed())
                .toList();
        String rows = found.stream()
                .skip(Long.parseLong(fields.getOrDefault("StartRow", "1")) - 1)
                .limit(pod.variants().pageSize(Integer.parseInt(fields.getOrDefault("ResultCount", "25"))))
                .map(UcmEndpoint::row)
                .collect(Collectors.joining());
        return UcmReply.field("TotalRows", found.size()) + "<ns2:ResultSet name=\"SearchResults\">" + rows
                + "</ns2:ResultSet>";
    }

    private static String row(Document document) {
        return Document.FIELDS.stream()
                .map(name -> UcmReply.field(name, Document.field(name).apply(document)))
                .collect(Collectors.joining("", "<ns2:Row>", "</ns2:Row>"));
    }

    private Document fetch(Call call, Map<String, String> fields) {
        Document document = document(fields);
        gate.disturb(call, List.of(document.file().store()));
        return document;
    }

    private String delete(Document document) {
        ucm.delete(document.file()::equals);
        return UcmReply.field("StatusCode", 0)
                + UcmReply.field("StatusMessage", "Successfully deleted the content item.");
    }

    private Document document(Map<String, String> fields) {
        long id = Long.parseLong(fields.getOrDefault("dID", ""));
        return ucm.find(id).orElseThrow(() -> new NoSuchDocument(id));
    }

    private static final class NoSuchDocument extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        NoSuchDocument(long id) {
            super("Unable to find the content item with dID " + id
                    + ". It does not exist or is no longer in the system.");
        }
    }
}
