package dev.tideline.cli;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tideline.core.Json;
import dev.tideline.core.api.ApiError;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** An HTTP server that gives its answers in order, repeats the last, and records what it was asked. */
final class ScriptedPlanner implements AutoCloseable {
    static final String KEY = "key-for-this-test";

    private static final int HANG_UP = 0;

    final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Deque<Answer> answers = new ConcurrentLinkedDeque<>();
    private final HttpServer server;

    record Request(String line, String authorization, String body) {}

    private record Answer(int status, String body) {}

    ScriptedPlanner() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    ScriptedPlanner answers(Object... bodies) {
        Stream.of(bodies)
                .forEach(body -> answers.add(new Answer(200, body instanceof String text ? text : Json.write(body))));
        return this;
    }

    ScriptedPlanner refuses(int status, String error) {
        answers.add(new Answer(status, Json.write(new ApiError(error))));
        return this;
    }

    ScriptedPlanner hangsUp() {
        return refuses(HANG_UP, "");
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    Outcome call(String... arguments) {
        return call(false, arguments);
    }

    Outcome call(boolean screen, String... arguments) {
        String[] all = Stream.concat(Stream.of(arguments), Stream.of("--server", url()))
                .toArray(String[]::new);
        return Outcome.of(screen, Map.of("TIDELINE_API_KEY", KEY), all);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.add(new Request(
                    exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8)));
            Answer answer = answers.size() > 1 ? answers.remove() : answers.element();
            if (answer.status() != HANG_UP) {
                exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
                exchange.sendResponseHeaders(answer.status(), 0);
                exchange.getResponseBody().write(answer.body().getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
