package dev.tideline.extractor.pod;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.extractor.fusion.FileName;
import dev.tideline.extractor.scan.Download;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;

/** The content server, where Fusion leaves an extract's files unless it has a bucket. */
public final class Ucm {
    static final String PATH = "/idcws/GenericSoapPort";

    private static final Pattern NOT_THERE =
            Pattern.compile("(?i)unable to find|not exist|no longer|not found|could not find");

    private final Soap soap;

    /** @param id rises with each document that is checked in */
    public record Document(long id, String name) {}

    /** @param total how many documents the search finds in all */
    public record Page(List<Document> documents, long total) {}

    Ucm(Soap soap) {
        this.soap = soap;
    }

    /** BICC's documents, newest first. The server may return fewer than were asked for. */
    public Page newest(int skip, int count) {
        Soap.Call call = call(
                "GET_SEARCH_RESULTS",
                field("QueryText", "dSecurityGroup <matches> `OBIAImport`")
                        + field("SortField", "dInDate")
                        + field("SortOrder", "DESC")
                        + field("StartRow", Integer.toString(skip + 1))
                        + field("ResultCount", Integer.toString(count)));
        Xml reply = soap.ask(call);
        requireSuccess(call, reply);
        List<Document> documents = reply.all("ResultSet")
                .filter(set -> set.attribute("name").equals("SearchResults"))
                .flatMap(set -> set.all("Row"))
                .map(Ucm::document)
                .toList();
        String total = value(reply, "TotalRows");
        return new Page(documents, total.matches("\\d{1,18}") ? Long.parseLong(total) : Long.MAX_VALUE);
    }

    /** @param listedAs what to call the file if it is missing or the reply does not name it */
    public Download open(String id, String listedAs) {
        Soap.Call call = call("GET_FILE", field("dID", id));
        SoapReply reply = null;
        try {
            reply = soap.open(call);
            requireSuccess(call, reply.envelope());
            if (reply.envelope().first("Contents").isEmpty()) {
                throw new Failure(ErrorCode.SOURCE_REFUSED, "the reply has no file, so it does not exist");
            }
            return new Download(nameIn(reply.envelope()).orElse(listedAs), closing(reply));
        } catch (IOException | XMLStreamException | Failure e) {
            IOUtils.closeQuietly(reply);
            Failure failure = e instanceof Failure known ? known : Soap.broken(call, e);
            if (failure.code() == ErrorCode.SOURCE_REFUSED
                    && NOT_THERE.matcher(failure.problem().message()).find()) {
                throw new Failure(
                        ErrorCode.FILE_MISSING, "UCM does not have document " + id + " (" + listedAs + ").", e);
            }
            throw failure;
        }
    }

    private static InputStream closing(SoapReply reply) throws IOException, XMLStreamException {
        return new ProxyInputStream(reply.file()) {
            @Override
            public void close() throws IOException {
                reply.close();
            }
        };
    }

    private static Optional<String> nameIn(Xml reply) {
        return Stream.concat(
                        Stream.of(value(reply, "dOriginalName")),
                        reply.all("File").flatMap(file -> Stream.of(file.attribute("name"), file.attribute("href"))))
                .filter(name -> name.contains(".") && !name.startsWith("cid:"))
                .map(FileName::lastPart)
                .findFirst();
    }

    private static Document document(Xml row) {
        String id = value(row, "dID");
        if (!id.matches("\\d{1,18}")) {
            throw new Failure(ErrorCode.SOURCE_REFUSED, "A row of UCM's search has no dID.");
        }
        String name = value(row, "dOriginalName");
        return new Document(Long.parseLong(id), name.isEmpty() ? value(row, "dDocTitle") : name);
    }

    private static void requireSuccess(Soap.Call call, Xml reply) {
        String status = value(reply, "StatusCode");
        if (!status.isEmpty() && !status.equals("0")) {
            throw new Failure(
                    ErrorCode.SOURCE_REFUSED,
                    "UCM refused " + call.operation() + " with status " + status + ": "
                            + value(reply, "StatusMessage"));
        }
    }

    private static String value(Xml parent, String field) {
        return parent.all("Field")
                .filter(found -> found.attribute("name").equals(field))
                .map(Xml::text)
                .findFirst()
                .orElse("");
    }

    private static String field(String name, String value) {
        return "<u:Field name=\"" + name + "\">" + Xml.escape(value) + "</u:Field>";
    }

    private static Soap.Call call(String service, String fields) {
        return new Soap.Call(
                PATH,
                service,
                Map.of("SOAPAction", "\"urn:GenericSoap/GenericSoapOperation\""),
                "",
                "<u:GenericRequest xmlns:u=\"http://www.oracle.com/UCM\" webKey=\"cs\"><u:Service IdcService=\""
                        + service + "\"><u:Document>" + fields + "</u:Document></u:Service></u:GenericRequest>");
    }
}
