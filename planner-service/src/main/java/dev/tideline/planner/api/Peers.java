package dev.tideline.planner.api;

import dev.tideline.core.Json;
import dev.tideline.core.Service;
import dev.tideline.runtime.Settings;
import jakarta.inject.Singleton;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Calls the services that hold what the planner does not: credentials and reports. */
@Singleton
class Peers {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5))
            .build();

    CompletableFuture<HttpResponse<byte[]>> get(Service service, String path) {
        return send(request(service, path).timeout(Duration.ofSeconds(30)).build());
    }

    CompletableFuture<HttpResponse<byte[]>> post(Service service, String path, Object body) {
        return send(request(service, path)
                .timeout(Duration.ofMinutes(30))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(body)))
                .build());
    }

    private CompletableFuture<HttpResponse<byte[]>> send(HttpRequest request) {
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
    }

    private static HttpRequest.Builder request(Service service, String path) {
        return HttpRequest.newBuilder(
                        URI.create(Settings.required(service + "-url")).resolve(path))
                .header("Authorization", "Bearer " + Settings.required("internal-key"));
    }
}
