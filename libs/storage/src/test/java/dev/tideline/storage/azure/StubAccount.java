package dev.tideline.storage.azure;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;

/** Gives the replies that Azurite cannot. Once they have run out, it repeats the last. */
final class StubAccount implements AutoCloseable {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    record Reply(int status, Map<String, String> headers, String body) {}

    record Seen(String uri, String authorization, String body) {}

    final List<Seen> seen = new CopyOnWriteArrayList<>();
    private final Deque<Reply> replies = new ArrayDeque<>();
    private final HttpServer server;

    private StubAccount(HttpServer server) {
        this.server = server;
        server.createContext("/", this::answer);
        server.start();
    }

    static StubAccount plain() throws IOException {
        return new StubAccount(HttpServer.create(ANY_PORT, 0));
    }

    static StubAccount secure(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create(ANY_PORT, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new StubAccount(server);
    }

    static Reply error(int status, String code, String message) {
        return new Reply(
                status,
                Map.of("x-ms-error-code", code),
                "<Error><Code>" + code + "</Code><Message>" + message + "</Message></Error>");
    }

    static Reply created() {
        return new Reply(201, Map.of("ETag", "\"0x1\""), "");
    }

    synchronized void answers(Reply... next) {
        replies.clear();
        replies.addAll(List.of(next));
    }

    URI url(String path) {
        return URI.create((server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort() + path);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private synchronized void answer(HttpExchange call) throws IOException {
        try (call) {
            String body = new String(call.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            seen.add(new Seen(
                    call.getRequestURI().toString(), call.getRequestHeaders().getFirst("Authorization"), body));
            Reply reply = replies.size() > 1 ? replies.removeFirst() : replies.getFirst();
            byte[] bytes = reply.body().getBytes(StandardCharsets.UTF_8);
            reply.headers().forEach(call.getResponseHeaders()::add);
            call.sendResponseHeaders(reply.status(), bytes.length == 0 ? -1 : bytes.length);
            call.getResponseBody().write(bytes);
        }
    }
}
