package dev.tideline.extractor.pod;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.IOUtils;

/** SOAP 1.1 calls with a WS-Security user name token. */
final class Soap {
    private static final String WSS = "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-";
    private static final String ENVELOPE = """
            <env:Envelope xmlns:env="http://schemas.xmlsoap.org/soap/envelope/"><env:Header>\
            <wsse:Security xmlns:wsse="%1$swssecurity-secext-1.0.xsd" xmlns:wsu="%1$swssecurity-utility-1.0.xsd" \
            env:mustUnderstand="1"><wsu:Timestamp><wsu:Created>%2$s</wsu:Created><wsu:Expires>%3$s</wsu:Expires>\
            </wsu:Timestamp><wsse:UsernameToken><wsse:Username>%4$s</wsse:Username>\
            <wsse:Password Type="%1$susername-token-profile-1.0#PasswordText">%5$s</wsse:Password>\
            </wsse:UsernameToken></wsse:Security>%6$s</env:Header><env:Body>%7$s</env:Body></env:Envelope>""";
    private static final Duration VALID_FOR = Duration.ofMinutes(2);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final PodHttp http;
    private final Login login;
    private final Transcript transcript;

    /** @param operation what to call it in a message */
    record Call(String path, String operation, Map<String, String> httpHeaders, String soapHeaders, String body) {}

    Soap(PodHttp http, Login login, Transcript transcript) {
        this.http = http;
        this.login = login;
        this.transcript = transcript;
    }

    String url(String path) {
        return http.url(path);
    }

    Xml ask(Call call) {
        try (SoapReply reply = open(call)) {
            return reply.envelope();
        } catch (IOException e) {
            throw broken(call, e);
        }
    }

    /** The reply, read up to its file if it has one. */
    SoapReply open(Call call) {
        return login.with(password -> {
            transcript.add(() -> "> POST " + call.path() + " " + call.body());
            var headers = new HashMap<>(call.httpHeaders());
            headers.put("Content-Type", "text/xml; charset=utf-8");
            headers.put("Accept", "text/xml, multipart/related");
            return read(
                    call,
                    http.send(new PodHttp.Request("POST", call.path(), headers, envelope(call, password), PATIENCE)));
        });
    }

    static Failure broken(Call call, Exception cause) {
        return new Failure(
                ErrorCode.SOURCE_UNREACHABLE,
                "Fusion's reply to " + call.operation() + " is cut short or is not SOAP: " + cause.getMessage(),
                cause);
    }

    private SoapReply read(Call call, PodHttp.Reply raw) {
        var reply = new SoapReply(raw);
        try {
            if (raw.status() / 100 == 4 && !raw.contentType().contains("xml")) {
                throw new TurnedAway(
                        ErrorCode.SOURCE_REFUSED, url(call.path()) + " answered HTTP " + raw.status() + ".", null);
            }
            reply.readEnvelope();
            transcript.add(() -> "< " + reply.envelope());
            Optional<Xml> fault = reply.envelope().first("Fault");
            if (fault.isPresent()) {
                throw SoapFault.of(call.operation(), fault.get());
            }
            return reply;
        } catch (IOException | XMLStreamException | Failure e) {
            IOUtils.closeQuietly(reply);
            throw e instanceof Failure failure ? failure : broken(call, e);
        }
    }

    private String envelope(Call call, String password) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return ENVELOPE.formatted(
                WSS,
                now,
                now.plus(VALID_FOR),
                Xml.escape(login.username()),
                Xml.escape(password),
                call.soapHeaders(),
                call.body());
    }
}
