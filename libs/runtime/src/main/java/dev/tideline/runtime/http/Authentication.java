package dev.tideline.runtime.http;

import dev.tideline.core.Service;
import dev.tideline.runtime.Settings;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Closes every REST route: the planner's to the API key, the others' to the internal key. With no key set, nobody gets in. */
@Singleton
class Authentication {
    private static final String SCHEME = "Bearer ";

    private final Optional<String> key;

    Authentication(Settings settings) {
        key = Settings.optional(settings.service() == Service.PLANNER ? "api-key" : "internal-key", String.class);
    }

    @ServerRequestFilter(preMatching = true)
    Optional<Response> requireKey(ContainerRequestContext request) {
        if (admits(Objects.requireNonNullElse(request.getHeaderString(HttpHeaders.AUTHORIZATION), ""))) {
            return Optional.empty();
        }
        Refusal refusal = new Refusal(Response.Status.UNAUTHORIZED, "Send the key as Authorization: Bearer KEY.");
        return Optional.of(Response.fromResponse(refusal.getResponse())
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                .build());
    }

    private boolean admits(String header) {
        return key.isPresent()
                && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        header.substring(SCHEME.length()).getBytes(StandardCharsets.UTF_8),
                        key.get().getBytes(StandardCharsets.UTF_8));
    }
}
