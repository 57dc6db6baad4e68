package dev.tideline.extractor.bicc;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.config.ColumnType;
import dev.tideline.core.config.TableDefinition;
import dev.tideline.extractor.pod.DataStore;
import dev.tideline.extractor.pod.DataStore.Attribute;
import dev.tideline.extractor.pod.JobDefinition;
import dev.tideline.extractor.scan.Content;
import dev.tideline.extractor.scan.Digests;
import dev.tideline.extractor.scan.Watermark;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's own settings laid over what the pod says of its store, and the jobs that follow from both. */
record Selection(TableDefinition table, DataStore store) {
    private static final int LONGEST_FILTER = 4_000;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    List<String> key() {
        return table.key().isEmpty()
                ? store.those(Attribute::key).stream().map(Attribute::column).toList()
                : table.key();
    }

    /** Of several last-update columns the shortest name is the row's own; the others belong to joined tables. */
    @Nullable
    String watermark() {
        return table.watermark() != null
                ? table.watermark()
                : store.those(Attribute::lastUpdate).stream()
                        .map(Attribute::column)
                        .min(Comparator.comparing(String::length))
                        .orElse(null);
    }

    /** Without a key, rows cannot be merged. */
    boolean isAlwaysFull() {
        return table.refresh() == TableDefinition.Refresh.FULL || key().isEmpty();
    }

    /** The key and watermark columns that the store lacks. */
    List<String> lacking() {
        return unknown(Stream.concat(key().stream(), Stream.ofNullable(watermark())));
    }

    List<String> vanished() {
        return unknown(table.columns().stream());
    }

    List<Attribute> columns(Content content) {
        List<String> key = key();
        String watermark = watermark();
        Set<String> chosen = Set.copyOf(table.columns());
        Predicate<Attribute> inRows =
                column -> (chosen.isEmpty() ? column.selected() : chosen.contains(column.column()))
                        || column.lastUpdate()
                        || column.column().equals(watermark);
        return store
                .those(column -> key.contains(column.column()) || (content == Content.ROWS && inRows.test(column)))
                .stream()
                .map(column -> new Attribute(
                        column.name(), column.type(), key.contains(column.column()), column.lastUpdate(), true))
                .toList();
    }

    Map<String, ColumnType> types() {
        var types = new LinkedHashMap<String, ColumnType>();
        columns(Content.ROWS).forEach(column -> types.put(column.column(), column.type()));
        return types;
    }

    /** Changes when the job must be replaced. */
    String shape(Content content) {
        return Digests.of(
                table.object(),
                ownFilter(),
                columns(content).stream()
                        .map(column -> List.of(column.name(), column.key(), column.lastUpdate()))
                        .toList());
    }

    /** Changes when rows may have come into the table that no increment would bring. */
    String scope(String lineage) {
        return Digests.of(lineage, table.object(), ownFilter());
    }

    /** A job for every row. */
    JobDefinition job(Content content) {
        List<Attribute> columns = columns(content);
        boolean asTheStoreSelects = content == Content.ROWS
                && table.columns().isEmpty()
                && columns.size() == store.those(Attribute::selected).size();
        if (ownFilter().length() > LONGEST_FILTER) {
            throw new Failure(ErrorCode.BAD_TABLE, "Fusion takes a filter of at most 4,000 characters.");
        }
        return new JobDefinition(table.object(), ownFilter(), asTheStoreSelects ? List.of() : columns);
    }

    /** A job for the rows that changed after then, if the store can tell them. */
    Optional<JobDefinition> jobFrom(Instant resume) {
        String changed = store.those(Attribute::lastUpdate).stream()
                .map(column -> "__DATASTORE__." + column.name())
                .map(column -> column + " > TIMESTAMP '" + TIME.format(resume) + "' OR " + column + " IS NULL")
                .collect(Collectors.joining(" OR "));
        String filter = ownFilter().isEmpty() ? changed : "(" + ownFilter() + ") AND (" + changed + ")";
        return changed.isEmpty() || filter.length() > LONGEST_FILTER
                ? Optional.empty()
                : Optional.of(new JobDefinition(
                        table.object(), filter, job(Content.ROWS).columns()));
    }

    /** Where the next increment must start. The overlap catches late commits; the start, a row dated 4712. */
    String resume(@Nullable String highWatermark, Instant began) {
        Instant latest = began.minus(table.overlap());
        boolean comparable = Optional.ofNullable(watermark())
                .flatMap(store::find)
                .filter(Attribute::lastUpdate)
                .isPresent();
        return TIME.format(Optional.ofNullable(highWatermark)
                .flatMap(Watermark::instant)
                .filter(high -> comparable && high.isBefore(latest))
                .orElse(latest));
    }

    private String ownFilter() {
        return Objects.requireNonNullElse(table.filter(), "").strip();
    }

    private List<String> unknown(Stream<String> columns) {
        return columns.filter(column -> store.find(column).isEmpty()).toList();
    }
}
