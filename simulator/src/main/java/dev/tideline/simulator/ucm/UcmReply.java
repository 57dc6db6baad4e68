package dev.tideline.simulator.ucm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.extract.ProducedFile;
import dev.tideline.simulator.http.Call;
import dev.tideline.simulator.http.Download;
import dev.tideline.simulator.http.Soap;
import dev.tideline.simulator.http.Xml;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.concurrent.ThreadLocalRandom;

/** Frames UCM's replies: plain XML, multipart, and a file as an MTOM part or in base64. */
final class UcmReply {
    private static final String ROOT_ID = "<root@ucm>";

    private final Call call;
    private final Pod pod;
    private final String service;
    private final String boundary =
            "----=_Part_" + Long.toHexString(ThreadLocalRandom.current().nextLong());

    UcmReply(Call call, Pod pod, String service) {
        this.call = call;
        this.pod = pod;
        this.service = service;
    }

    static String field(String name, Object value) {
        return "<ns2:Field name=\"" + name + "\">" + Xml.escape(value.toString()) + "</ns2:Field>";
    }

    void send(String document) throws IOException {
        if (pod.has(Variant.MULTIPART_SEARCHES)) {
            call.reply(200, multipartType(), rootPart(document) + end());
        } else {
            call.reply(200, Soap.CONTENT_TYPE, envelope(document));
        }
    }

    void send(Document document) throws IOException {
        if (pod.has(Variant.INLINE_BASE64)) {
            sendInline(document);
        } else {
            sendAttached(document);
        }
    }

    private void sendInline(Document document) throws IOException {
        ProducedFile file = document.file();
        String[] around = envelope(fileElement(document, file.name(), "\0")).split("\0", 2);
        OutputStream out = begin(Soap.CONTENT_TYPE, around[0], (file.size() + 2) / 3 * 4, around[1]);
        OutputStream base64 = Base64.getEncoder().wrap(new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() {
                // Closing the encoder writes its padding; the reply goes on.
            }
        });
        Download.send(file, 0, file.size(), base64, pod.faults());
        base64.close();
        out.write(around[1].getBytes(UTF_8));
    }

    private void sendAttached(Document document) throws IOException {
        String id = document.id() + "@ucm";
        String href = "cid:" + URLEncoder.encode(id, UTF_8);
        String root = rootPart(fileElement(
                document,
                href,
                "<xop:Include xmlns:xop=\"http://www.w3.org/2004/08/xop/include\" href=\"" + href + "\"/>"));
        boolean rootLast = pod.has(Variant.ROOT_PART_LAST);
        String before = (rootLast ? "" : root) + partHead("application/octet-stream", "<" + id + ">");
        String after = "\r\n" + (rootLast ? root : "") + end();
        OutputStream out = begin(multipartType(), before, document.file().size(), after);
        Download.send(document.file(), 0, document.file().size(), out, pod.faults());
        out.write(after.getBytes(UTF_8));
    }

    private OutputStream begin(String type, String before, long length, String after) throws IOException {
        byte[] head = before.getBytes(UTF_8);
        OutputStream out = call.begin(200, type, head.length + length + after.getBytes(UTF_8).length);
        out.write(head);
        return out;
    }

    private static String fileElement(Document document, String href, String contents) {
        return field("dID", document.id())
                + field("dOriginalName", document.file().name())
                + "<ns2:File name=\"" + Xml.escape(document.file().name()) + "\" href=\"" + Xml.escape(href)
                + "\"><ns2:Contents>"
                + contents + "</ns2:Contents></ns2:File>";
    }

    private String envelope(String document) {
        return Soap.envelope("<ns2:GenericResponse xmlns:ns2=\"" + UcmEndpoint.NAMESPACE
                + "\"><ns2:Service IdcService=\"" + Xml.escape(service) + "\"><ns2:Document>" + document
                + "</ns2:Document></ns2:Service></ns2:GenericResponse>");
    }

    private String multipartType() {
        return "multipart/related;start=\"" + ROOT_ID + "\";type=\"application/xop+xml\";boundary=\"" + boundary
                + "\";start-info=\"text/xml\"";
    }

    private String rootPart(String document) {
        return partHead("application/xop+xml;charset=UTF-8;type=\"text/xml\"", ROOT_ID) + envelope(document) + "\r\n";
    }

    private String partHead(String type, String id) {
        return "--" + boundary + "\r\nContent-Type: " + type + "\r\nContent-Transfer-Encoding: binary\r\nContent-ID: "
                + id + "\r\n\r\n";
    }

    private String end() {
        return "--" + boundary + "--\r\n";
    }
}
