package dev.tideline.storage.azure;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An error reply from Azure. It never leaves this package: {@link Diagnosis} turns it into words. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final HttpHeaderName ERROR_CODE = HttpHeaderName.fromString("x-ms-error-code");
    private static final Pattern BODY_CODE = Pattern.compile("<Code>(\\w{1,80})</Code>");
    private static final Pattern BODY_MESSAGE = Pattern.compile("<Message>([^<\\r\\n]{1,300})");

    final int status;
    final String code;
    final String text;
    final Duration retryAfter;

    /** The letter that a SAS needs for the refused call. */
    final String permission;

    final transient Optional<SasToken> sas;

    Refusal(HttpResponse reply, Optional<SasToken> sas) {
        super("HTTP " + reply.getStatusCode(), null, false, false);
        String body = reply.getBodyAsBinaryData().toString();
        String wait = String.valueOf(reply.getHeaderValue(HttpHeaderName.RETRY_AFTER));
        this.status = reply.getStatusCode();
        this.code = Objects.requireNonNullElseGet(reply.getHeaderValue(ERROR_CODE), () -> find(BODY_CODE, body));
        this.text = find(BODY_MESSAGE, body);
        this.retryAfter = Duration.ofSeconds(wait.matches("\\d{1,6}") ? Long.parseLong(wait) : 0);
        this.sas = sas;
        this.permission = switch (reply.getRequest().getHttpMethod()) {
            case PUT -> "w";
            case DELETE -> "d";
            default -> String.valueOf(reply.getRequest().getUrl().getQuery()).contains("comp=list") ? "l" : "r";
        };
    }

    boolean isAbsent() {
        return code.equals("BlobNotFound");
    }

    boolean isConditionUnmet() {
        return code.equals("BlobAlreadyExists") || code.equals("ConditionNotMet") || isAbsent();
    }

    boolean isThrottling() {
        return status == 503 || status == 429 || code.equals("OperationTimedOut");
    }

    /** Azurite gives a wrong checksum no code of its own. */
    boolean isDamage() {
        return code.equals("Md5Mismatch") || text.contains("contentMD5");
    }

    private static String find(Pattern pattern, String body) {
        Matcher found = pattern.matcher(body);
        return found.find() ? found.group(1) : "";
    }
}
