package dev.tideline.delivery.delta.log;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One line of a commit, or one row of a checkpoint. At most one field is set: none for an action of no concern here. */
public record Action(
        @Nullable CommitInfo commitInfo,
        @Nullable Protocol protocol,
        @Nullable Metadata metaData,
        @Nullable Transaction txn,
        @Nullable AddFile add,
        @Nullable RemoveFile remove) {

    public static Action of(CommitInfo info) {
        return new Action(info, null, null, null, null, null);
    }

    public static Action of(Protocol protocol) {
        return new Action(null, protocol, null, null, null, null);
    }

    public static Action of(Metadata metaData) {
        return new Action(null, null, metaData, null, null, null);
    }

    public static Action of(Transaction transaction) {
        return new Action(null, null, null, transaction, null, null);
    }

    public static Action of(AddFile add) {
        return new Action(null, null, null, null, add, null);
    }

    public static Action of(RemoveFile remove) {
        return new Action(null, null, null, null, null, remove);
    }

    /** False for a compaction, which only moves rows between files. */
    public boolean changesData() {
        return (add != null && add.dataChange()) || (remove != null && remove.dataChange());
    }

    /** The log spells a file's name as a URI. */
    static String decode(String path) {
        return URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** @param txnId makes each commit's bytes unique, so that its writer can recognise it */
    public record CommitInfo(
            long timestamp,
            @Nullable String operation,
            @Nullable JsonNode operationParameters,
            @Nullable JsonNode operationMetrics,
            @Nullable String engineInfo,
            @Nullable String txnId) {}

    public record Protocol(
            int minReaderVersion,
            int minWriterVersion,
            @Nullable List<String> readerFeatures,
            @Nullable List<String> writerFeatures) {
        public static final Protocol PLAIN = new Protocol(1, 2, null, null);
    }

    public record Metadata(
            String id,
            @Nullable String name,
            @Nullable String description,
            Format format,
            String schemaString,
            List<String> partitionColumns,
            Map<String, String> configuration,
            @Nullable Long createdTime) {

        public static Metadata fresh(Instant now) {
            Format parquet = new Format("parquet", Map.of());
            String id = UUID.randomUUID().toString();
            return new Metadata(id, null, null, parquet, "{}", List.of(), Map.of(), now.toEpochMilli());
        }

        public Metadata with(String newSchema, Map<String, String> newConfiguration) {
            return new Metadata(id, name, description, format, newSchema, List.of(), newConfiguration, createdTime);
        }
    }

    public record Format(String provider, @Nullable Map<String, String> options) {}

    /** Another writer's progress, which a checkpoint must carry along. */
    public record Transaction(
            String appId, long version, @Nullable Long lastUpdated) {}

    public record AddFile(
            String path,
            Map<String, String> partitionValues,
            long size,
            long modificationTime,
            boolean dataChange,
            @Nullable String stats,
            @Nullable Map<String, String> tags) {

        /** Relative to the table's folder. */
        public String name() {
            return decode(path);
        }

        public RemoveFile removed(Instant now) {
            return new RemoveFile(path, now.toEpochMilli(), true, true, partitionValues, size);
        }
    }

    public record RemoveFile(
            String path,
            @Nullable Long deletionTimestamp,
            boolean dataChange,
            @Nullable Boolean extendedFileMetadata,
            @Nullable Map<String, String> partitionValues,
            @Nullable Long size) {

        /** Relative to the table's folder. */
        public String name() {
            return decode(path);
        }
    }
}
