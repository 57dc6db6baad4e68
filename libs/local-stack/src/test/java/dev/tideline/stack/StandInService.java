package dev.tideline.stack;

import com.sun.net.httpserver.HttpServer;
import dev.tideline.core.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Takes a service's place, since the services are built after this module; the system tests run the real ones. It
 * answers every request with its environment and the configuration that it read at start.
 */
final class StandInService {
    private StandInService() {}

    public static void main(String[] args) throws IOException {
        String config = Files.readString(Path.of(System.getenv("TIDELINE_CONFIG")));
        if (config.contains("# breaks " + System.getenv("TIDELINE_INSTANCE"))) {
            throw new IllegalStateException("told to break");
        }
        byte[] reply = (System.getenv() + config).getBytes(StandardCharsets.UTF_8);
        int port = Integer.parseInt(System.getenv("QUARKUS_HTTP_PORT"));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
            exchange.close();
        });
        server.start();
        System.in.readAllBytes();
        server.stop(0);
    }

    /** Lays out a checkout that has the real broker and this class for each service. */
    static Path checkoutIn(Path root) throws IOException {
        Files.createDirectories(root.resolve("libs"));
        Files.createSymbolicLink(root.resolve("libs/local-stack"), Path.of("").toAbsolutePath());
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, StandInService.class.getName());
        String entry = StandInService.class.getName().replace('.', '/') + ".class";
        for (Service service : Service.values()) {
            Path folder = Files.createDirectories(root.resolve(service + "-service/target/quarkus-app"));
            try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("quarkus-run.jar")), manifest)) {
                jar.putNextEntry(new JarEntry(entry));
                Files.copy(Path.of("target/test-classes", entry), jar);
            }
        }
        return root;
    }
}
