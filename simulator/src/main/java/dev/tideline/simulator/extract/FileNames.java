package dev.tideline.simulator.extract;

import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;

/** The names of one run's files. */
final class FileNames {
    private static final DateTimeFormatter SECONDS =
            DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter MILLIS =
            DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss_SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Pod pod;
    private final Order order;
    private final int batch;
    private final Set<String> taken = new HashSet<>();

    FileNames(Pod pod, Order order) {
        this.pod = pod;
        this.order = order;
        this.batch = new SplittableRandom(order.requestId()).nextInt(1, Integer.MAX_VALUE);
    }

    static String shortName(String store) {
        return store.toLowerCase(Locale.ROOT).replace('.', '_');
    }

    /** A new name, without its extension. */
    String next(String store) {
        String stem = prefix() + "file_" + shortName(store) + "-batch" + batch + "-";
        Instant time = pod.clock().now();
        String name = stem + (pod.has(Variant.MILLIS_IN_NAMES) ? MILLIS : SECONDS).format(time);
        while (!taken.add(name)) {
            name = stem + MILLIS.format(time);
            time = time.plusMillis(1);
        }
        return name;
    }

    String status(Content content) {
        String job = order.jobId() != 0 && pod.has(Variant.JOB_ID_IN_STATUS_NAME) ? order.jobId() + separator() : "";
        return prefix() + "EXTRACT_STATUS_" + content + "_" + job + scheduleAndRequest() + Content.STATUS.extension;
    }

    String manifest(Content content, Instant time) {
        return prefix() + manifestStem(content, SECONDS.format(time)) + Content.MANIFEST.extension;
    }

    private String manifestStem(Content content, String time) {
        if (pod.has(Variant.MANIFEST_NAME_CONSTANT)) {
            return "MANIFEST";
        }
        if (pod.has(Variant.MANIFEST_NAME_TIME_ONLY)) {
            return "MANIFEST-" + time;
        }
        if (pod.has(Variant.MANIFEST_NAME_CONSUMED)) {
            return time + "_MANIFEST_" + time;
        }
        if (order.jobId() == 0) {
            return order.target().isUcm() ? "MANIFEST" : "MANIFEST-" + time;
        }
        String job = "MANIFEST_" + content + "_" + order.jobId();
        return pod.has(Variant.MANIFEST_NAME_JOB_ONLY)
                ? job
                : String.join(separator(), job, scheduleAndRequest(), time);
    }

    /** A request that runs once is its own schedule. */
    private String scheduleAndRequest() {
        return "SCHEDULE_" + order.requestId() + "_REQUEST_" + order.requestId();
    }

    private String separator() {
        return pod.has(Variant.UNDERSCORES_IN_NAMES) ? "_" : "-";
    }

    private String prefix() {
        return pod.has(Variant.NAME_PREFIX) ? "erp_" : "";
    }
}
