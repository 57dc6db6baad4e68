package dev.tideline.simulator.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ExecutorService;

/** The one port, on loopback, behind which all endpoints lie. */
public final class Server implements AutoCloseable {
    static {
        // Without it each reply waits 40 ms for an ACK. The JDK reads it once, for the first server of a JVM.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer http;
    private final ExecutorService threads;

    public Server(int port, ExecutorService threads) throws IOException {
        this.http = HttpServer.create(
                new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 256);
        this.threads = threads;
    }

    public void start(Map<String, Endpoint> byPathPrefix) {
        byPathPrefix.forEach((prefix, endpoint) -> http.createContext(prefix, exchange -> serve(exchange, endpoint)));
        http.setExecutor(threads);
        http.start();
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + http.getAddress().getPort());
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private static void serve(HttpExchange exchange, Endpoint endpoint) throws IOException {
        var call = new Call(exchange);
        try {
            endpoint.answer(call);
        } catch (Refusal refusal) {
            call.reply(refusal.status, refusal.contentType, refusal.body);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            call.reply(500, "text/plain; charset=utf-8", "The simulator failed: " + e);
        }
        exchange.close();
    }
}
