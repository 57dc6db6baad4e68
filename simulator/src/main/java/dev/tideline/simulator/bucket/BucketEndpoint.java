package dev.tideline.simulator.bucket;

import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.extract.ProducedFile;
import dev.tideline.simulator.http.Call;
import dev.tideline.simulator.http.Download;
import dev.tideline.simulator.http.Endpoint;
import dev.tideline.simulator.http.Gate;
import dev.tideline.simulator.http.Refusal;
import dev.tideline.simulator.http.Xml;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The reading half of the S3-compatible API. */
public final class BucketEndpoint implements Endpoint {
    private static final String XML = "application/xml";
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d{1,18})-(\\d{1,18})?");
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    private final Pod pod;
    private final Gate gate;
    private final Bucket bucket;

    public BucketEndpoint(Pod pod, Gate gate, Bucket bucket) {
        this.pod = pod;
        this.gate = gate;
        this.bucket = bucket;
    }

    @Override
    public void answer(Call call) throws IOException {
        String[] path = call.path().substring(1).split("/", 2);
        if (!path[0].equals(bucket.name())) {
            throw error(404, "NoSuchBucket", "The bucket does not exist.");
        }
        gate.disturb(call, List.of());
        Signatures.verify(call, bucket);
        if (!call.method().equals("GET") && !call.method().equals("HEAD")) {
            throw error(403, "AccessDenied", "These keys may only read.");
        }
        if (path.length > 1 && !path[1].isEmpty()) {
            sendObject(call, path[1]);
        } else if (call.method().equals("HEAD") || "2".equals(call.query().get("list-type"))) {
            call.reply(200, XML, Listing.page(bucket, call.query(), pod.variants()));
        } else {
            throw error(501, "NotImplemented", "Only ListObjectsV2 is simulated.");
        }
    }

    static Refusal error(int status, String code, String message) {
        return new Refusal(status, XML, "<Error>" + Xml.tag("Code", code) + Xml.tag("Message", message) + "</Error>");
    }

    private void sendObject(Call call, String key) throws IOException {
        Bucket.StoredObject object = bucket.objects().get(key);
        if (object == null) {
            throw error(404, "NoSuchKey", "The object does not exist.");
        }
        ProducedFile file = object.file();
        gate.disturb(call, List.of(file.store()));
        Matcher range = RANGE.matcher(call.header("Range"));
        boolean partial = range.matches();
        long from = partial ? Long.parseLong(range.group(1)) : 0;
        long to = partial && range.group(2) != null
                ? Math.min(Long.parseLong(range.group(2)) + 1, file.size())
                : file.size();
        if (from >= to) {
            throw error(416, "InvalidRange", "The range is not satisfiable.");
        }
        if (partial) {
            call.replyHeader("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + file.size());
        }
        call.replyHeader("ETag", '"' + file.md5() + '"')
                .replyHeader("Last-Modified", HTTP_DATE.format(object.modified()));
        OutputStream out = call.begin(partial ? 206 : 200, "application/octet-stream", to - from);
        if (call.method().equals("GET")) {
            Download.send(file, from, to - from, out, pod.faults());
        }
    }
}
