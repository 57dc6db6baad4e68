package dev.tideline.simulator.http;

import javax.xml.stream.XMLStreamException;

/** SOAP 1.1 envelopes and faults. */
public final class Soap {
    public static final String CONTENT_TYPE = "text/xml; charset=utf-8";
    static final String SECURITY = "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-secext-1.0.xsd";
    private static final String ENVELOPE = "http://schemas.xmlsoap.org/soap/envelope/";

    private Soap() {}

    public static String envelope(String body) {
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?><env:Envelope xmlns:env=\"" + ENVELOPE
                + "\"><env:Header/><env:Body>" + body + "</env:Body></env:Envelope>";
    }

    public static Refusal clientFault(String message) {
        return fault("<faultcode>env:Client</faultcode>", message, "");
    }

    public static Refusal serverFault(String message, String detail) {
        return fault("<faultcode>env:Server</faultcode>", message, "<detail>" + detail + "</detail>");
    }

    static Refusal securityFault(String code, String message) {
        return fault(
                "<faultcode xmlns:ns0=\"" + SECURITY + "\">ns0:" + code + "</faultcode>", code + " : " + message, "");
    }

    static Xml read(Call call) {
        if (!call.method().equals("POST")) {
            throw Refusal.page(405, "Method Not Allowed");
        }
        if (!call.header("Content-Type").startsWith("text/xml")) {
            throw Refusal.page(415, "Unsupported Media Type");
        }
        try {
            Xml envelope = Xml.parse(call.body());
            if (!envelope.child(ENVELOPE, "Body").exists()) {
                throw clientFault("Not a SOAP 1.1 envelope");
            }
            return envelope;
        } catch (XMLStreamException e) {
            throw clientFault("Malformed XML: " + e.getMessage());
        }
    }

    private static Refusal fault(String code, String message, String detail) {
        return new Refusal(
                500,
                CONTENT_TYPE,
                envelope("<env:Fault>" + code + Xml.tag("faultstring", message) + detail + "</env:Fault>"));
    }
}
