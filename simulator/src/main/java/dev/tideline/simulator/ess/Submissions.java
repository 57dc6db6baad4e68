package dev.tideline.simulator.ess;

import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import dev.tideline.simulator.bucket.Bucket;
import dev.tideline.simulator.extract.ExtractType;
import dev.tideline.simulator.extract.Order;
import dev.tideline.simulator.extract.Selection;
import dev.tideline.simulator.extract.Target;
import dev.tideline.simulator.http.Xml;
import dev.tideline.simulator.jobs.Job;
import dev.tideline.simulator.jobs.Jobs;
import dev.tideline.simulator.ucm.ContentServer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a {@code submitRequest} into a request, or refuses it as a pod would. */
public final class Submissions {
    private final Pod pod;
    private final Jobs jobs;
    private final Scheduler scheduler;
    private final ContentServer ucm;
    private final Bucket bucket;

    public Submissions(Pod pod, Jobs jobs, Scheduler scheduler, ContentServer ucm, Bucket bucket) {
        this.pod = pod;
        this.jobs = jobs;
        this.scheduler = scheduler;
        this.ucm = ucm;
        this.bucket = bucket;
    }

    Request read(Xml submit) {
        Xml definition = submit.child(EssEndpoint.SERVICE, "jobDefinitionId");
        require("job definition", definition.child(EssEndpoint.TYPES, "name").text(), "BICloudConnectorJobDefinition");
        require("package", definition.child(EssEndpoint.TYPES, "packageName").text(), "oracle.apps.ess.biccc");
        require("metadata type", definition.child(EssEndpoint.TYPES, "type").text(), "JOB_DEFINITION");
        require("application", submit.child(EssEndpoint.SERVICE, "application").text(), "oracle.biacm");
        Map<String, String> parameters = parameters(submit);
        require(
                "SYS_className",
                parameters.getOrDefault("SYS_className", ""),
                "oracle.esshost.impl.CloudAdaptorJobImpl");
        require("SYS_application", parameters.getOrDefault("SYS_application", ""), "BI Cloud Adaptor");
        return new Request(order(parameters), submit.child("description").text(), parameters);
    }

    private Order order(Map<String, String> parameters) {
        Optional<Job> job = Optional.ofNullable(parameters.get("JOB_ID"))
                .map(id -> jobs.find(number(id))
                        .orElseThrow(() -> EssFaults.validation("Invalid Job Id provided: " + id)));
        String type = oneOf(parameters, "EXTRACT_JOB_TYPE", "", "VO_EXTRACT|PRIMARY_KEY_EXTRACT|VO_AND_PK_EXTRACT");
        String compression =
                oneOf(parameters, "EXTRACT_COMPRESS_TYPE", pod.has(Variant.GZIP) ? "gzip" : "zip", "zip|gzip");
        long gigabytes = number(oneOf(parameters, "FILE_SPLIT_SIZE", "1", "[1-5]"));
        return new Order(
                scheduler.nextRequestId(),
                job.map(Job::id).orElse(0L),
                ExtractType.valueOf(type),
                selections(job, parameters.getOrDefault("DATA_STORE_LIST", "")),
                job.map(Job::lastExtractDates).orElse(scheduler.globalExtractDates()),
                target(parameters),
                compression.equals("gzip"),
                gigabytes * Order.GIGABYTE,
                true);
    }

    private List<Selection> selections(Optional<Job> job, String storeList) {
        List<Selection> all = job.map(Job::selections)
                .orElseGet(() -> pod.stores().all().stream()
                        .map(store -> Selection.whole(store.name()))
                        .toList());
        if (storeList.isEmpty()) {
            return all;
        }
        return Arrays.stream(storeList.split(",", -1))
                .map(String::strip)
                .distinct()
                .map(name -> all.stream()
                        .filter(selection -> selection.store().equals(name))
                        .findFirst()
                        .orElseThrow(() -> EssFaults.validation("Unknown data store " + name)))
                .toList();
    }

    private Target target(Map<String, String> parameters) {
        String storage = parameters.getOrDefault("EXTERNAL_STORAGE_LIST", "");
        if (storage.isEmpty()) {
            return ucm.keepingFor(Duration.ofDays(number(parameters.getOrDefault("FILE_EXPIRY_DAYS", "90"))));
        }
        if (!storage.equals(bucket.storageName())) {
            throw EssFaults.validation("Unknown external storage " + storage);
        }
        return bucket::put;
    }

    private static Map<String, String> parameters(Xml submit) {
        var parameters = new HashMap<String, String>();
        for (Xml parameter :
                submit.child(EssEndpoint.SERVICE, "requestParameters").children()) {
            String name = parameter.child(EssEndpoint.TYPES, "name").text();
            if (name.equals("JOB_ID") && !parameter.child("dataType").text().equals("LONG")) {
                throw EssFaults.validation("JOB_ID must be a LONG");
            }
            parameters.put(name, parameter.child(EssEndpoint.TYPES, "value").text());
        }
        return parameters;
    }

    static long number(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw EssFaults.validation("Not a number: " + text);
        }
        return Long.parseLong(text);
    }

    private static String oneOf(Map<String, String> parameters, String name, String fallback, String allowed) {
        String value = parameters.getOrDefault(name, fallback);
        if (!value.matches(allowed)) {
            throw EssFaults.validation("Invalid " + name + " '" + value + "'");
        }
        return value;
    }

    private static void require(String what, String given, String expected) {
        if (!given.equals(expected)) {
            throw EssFaults.notFound("Unknown " + what + " '" + given + "'");
        }
    }
}
