package dev.tideline.simulator.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.simulator.behaviour.Variants;
import dev.tideline.simulator.http.Xml;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** One page of ListObjectsV2. */
final class Listing {
    private Listing() {}

    static String page(Bucket bucket, Map<String, String> query, Variants variants) {
        String prefix = query.getOrDefault("prefix", "");
        String delimiter = query.getOrDefault("delimiter", "");
        String token = query.getOrDefault("continuation-token", "");
        String after = token.isEmpty()
                ? query.getOrDefault("start-after", "")
                : new String(Base64.getDecoder().decode(token), UTF_8);
        int size = variants.pageSize(Integer.parseInt(query.getOrDefault("max-keys", "1000")));
        List<String> entries = bucket.objects().tailMap(after, false).keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> rolledUp(key, prefix, delimiter))
                .filter(entry -> !entry.equals(after))
                .distinct()
                .limit(size + 1L)
                .toList();
        List<String> page = entries.subList(0, Math.min(size, entries.size()));
        boolean truncated = size > 0 && entries.size() > size;
        var xml = new StringBuilder("<ListBucketResult xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\">")
                .append(Xml.tag("Name", bucket.name()))
                .append(Xml.tag("Prefix", prefix))
                .append(Xml.tag("KeyCount", page.size()))
                .append(Xml.tag("MaxKeys", size))
                .append(Xml.tag("IsTruncated", truncated));
        if (truncated) {
            xml.append(Xml.tag(
                    "NextContinuationToken",
                    Base64.getEncoder().encodeToString(page.get(size - 1).getBytes(UTF_8))));
        }
        page.forEach(entry -> xml.append(describe(entry, bucket)));
        return xml.append("</ListBucketResult>").toString();
    }

    private static String rolledUp(String key, String prefix, String delimiter) {
        int end = delimiter.isEmpty() ? -1 : key.indexOf(delimiter, prefix.length());
        return end < 0 ? key : key.substring(0, end + delimiter.length());
    }

    private static String describe(String entry, Bucket bucket) {
        Bucket.StoredObject object = bucket.objects().get(entry);
        if (object == null) {
            return "<CommonPrefixes>" + Xml.tag("Prefix", entry) + "</CommonPrefixes>";
        }
        return "<Contents>" + Xml.tag("Key", entry) + Xml.tag("LastModified", object.modified())
                + Xml.tag("ETag", '"' + object.file().md5() + '"')
                + Xml.tag("Size", object.file().size()) + "</Contents>";
    }
}
