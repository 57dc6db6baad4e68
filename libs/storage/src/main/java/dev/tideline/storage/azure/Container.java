package dev.tideline.storage.azure;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobUrlParts;
import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import reactor.core.publisher.Mono;

/**
 * The SDK's client for the container that a url names. Each call is one signed request; an error reply is thrown as a
 * {@link Refusal}.
 *
 * @param folder empty, or ending in a slash
 */
record Container(BlobContainerClient client, String folder) {
    static Container at(URI url, Signer signer, HttpClient transport) {
        String blobUrl = blobUrl(url);
        BlobUrlParts parts = BlobUrlParts.parse(blobUrl);
        if (parts.getBlobContainerName() == null || parts.getBlobContainerName().isEmpty()) {
            throw new Failure(ErrorCode.STORAGE_NOT_FOUND, url + " names no container. Add it to the url.");
        }
        BlobContainerClient client = new BlobContainerClientBuilder()
                .endpoint(blobUrl)
                .pipeline(new HttpPipelineBuilder()
                        .httpClient(new Signed(signer, transport))
                        .build())
                .buildClient();
        String folder = Objects.requireNonNullElse(parts.getBlobName(), "");
        return new Container(client, folder.isEmpty() ? "" : folder + "/");
    }

    /** The SDK takes any port to mean that the account is in the path, as it is for Azurite; so 443 must go. */
    static String blobUrl(URI url) {
        String authority = url.getRawAuthority()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.dfs\\.", ".blob.")
                .replaceFirst(":443$", "");
        return url.getScheme() + "://" + authority + url.getRawPath().replaceFirst("/+$", "");
    }

    private record Signed(Signer signer, HttpClient transport) implements HttpClient {
        @Override
        public Mono<HttpResponse> send(HttpRequest request) {
            return Mono.fromCallable(() -> sendSync(request, Context.NONE));
        }

        @Override
        public HttpResponse sendSync(HttpRequest request, Context context) {
            HttpRequest signed = request.copy();
            Optional<SasToken> sas = signer.sign(signed);
            HttpResponse reply = transport.sendSync(signed, context);
            if (reply.getStatusCode() >= 300) {
                throw new Refusal(reply, sas);
            }
            return reply;
        }
    }
}
