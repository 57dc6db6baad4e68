package dev.tideline.simulator.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.simulator.http.Call;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Verifies AWS Signature Version 4 in the Authorization header. */
final class Signatures {
    private static final Pattern AUTHORIZATION = Pattern.compile(
            "AWS4-HMAC-SHA256 Credential=([^/]+)/(\\d{8})/([^/]+)/s3/aws4_request, ?SignedHeaders=([^,]+), ?Signature=(\\w+)");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssX", Locale.ROOT);
    private static final Duration SKEW = Duration.ofMinutes(15);

    private Signatures() {}

    static void verify(Call call, Bucket bucket) {
        Matcher header = AUTHORIZATION.matcher(call.header("Authorization"));
        String time = call.header("X-Amz-Date");
        if (!header.matches() || !time.matches(header.group(2) + "T\\d{6}Z")) {
            throw BucketEndpoint.error(403, "AccessDenied", "The request is not signed.");
        }
        if (Duration.between(OffsetDateTime.parse(time, TIME).toInstant(), Instant.now())
                        .abs()
                        .compareTo(SKEW)
                > 0) {
            throw BucketEndpoint.error(403, "RequestTimeTooSkewed", "The request's time is too far from the server's.");
        }
        String expected = sign(bucket, header.group(2), time, canonicalRequest(call, header.group(4)));
        if (!header.group(1).equals(bucket.accessKey()) || !expected.equals(header.group(5))) {
            throw BucketEndpoint.error(
                    403, "SignatureDoesNotMatch", "The signature does not match. Check the keys and the region.");
        }
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    private static String canonicalRequest(Call call, String signedHeaders) {
        String query = call.query().entrySet().stream()
                .map(entry -> encode(entry.getKey()) + "=" + encode(entry.getValue()))
                .collect(Collectors.joining("&"));
        String headers = Arrays.stream(signedHeaders.split(";", -1))
                .map(name -> name + ":" + call.header(name).strip().replaceAll(" +", " ") + "\n")
                .collect(Collectors.joining());
        return String.join(
                "\n",
                call.method(),
                encode(call.path()).replace("%2F", "/"),
                query,
                headers,
                signedHeaders,
                call.header("X-Amz-Content-Sha256"));
    }

    private static String sign(Bucket bucket, String day, String time, String canonicalRequest) {
        try {
            List<String> scope = List.of(day, bucket.region(), "s3", "aws4_request");
            String hash = HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(canonicalRequest.getBytes(UTF_8)));
            byte[] key = ("AWS4" + bucket.secretKey()).getBytes(UTF_8);
            for (String part : scope) {
                key = hmac(key, part);
            }
            return HexFormat.of()
                    .formatHex(hmac(key, String.join("\n", "AWS4-HMAC-SHA256", time, String.join("/", scope), hash)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(text.getBytes(UTF_8));
    }
}
