package dev.tideline.simulator.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tideline.simulator.behaviour.Pod;
import dev.tideline.simulator.behaviour.Variant;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The jobs that a pod knows. */
public final class Jobs {
    private static final long FIRST_ID = 4711;

    private final Pod pod;
    private final Map<Long, Job> byId = new TreeMap<>();
    private long nextId = FIRST_ID;

    public Jobs(Pod pod) {
        this.pod = pod;
    }

    public synchronized List<Job> all() {
        return List.copyOf(byId.values());
    }

    public synchronized Optional<Job> find(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    public synchronized void delete(long id) {
        byId.remove(id);
    }

    /** As after a copy of another pod: every id that was ever given out now names somebody else's job, or none. */
    public synchronized void refresh(boolean reuseIds) {
        byId.clear();
        long used = nextId;
        nextId = FIRST_ID;
        while (reuseIds && nextId < used) {
            ObjectNode entry = JsonNodeFactory.instance.objectNode();
            entry.putObject("dataStoreMeta")
                    .put("dataStoreKey", pod.stores().all().get(0).name());
            save("foreign_job_" + nextId, "", List.of(entry));
        }
    }

    /** Creates the job, or updates the one of that name. A store that an update leaves out stays in the job. */
    synchronized Job save(String name, String description, List<JsonNode> entries) {
        Optional<Job> old =
                byId.values().stream().filter(job -> job.name().equals(name)).findFirst();
        var merged = new LinkedHashMap<String, JsonNode>();
        Stream.concat(old.stream().flatMap(job -> job.definitions().stream()), entries.stream())
                .forEach(entry -> merged.put(JobEntries.store(entry), entry));
        List<JsonNode> definitions = List.copyOf(merged.values());
        Map<String, Instant> dates = old.filter(job -> !pod.has(Variant.PUT_RESETS_LAST_EXTRACT_DATE))
                .map(Job::lastExtractDates)
                .orElseGet(ConcurrentHashMap::new);
        long id = old.isPresent() ? old.get().id() : nextId++;
        var job = new Job(
                id,
                name,
                description,
                definitions.stream().map(JobEntries::selection).toList(),
                dates,
                definitions);
        byId.put(id, job);
        return job;
    }
}
