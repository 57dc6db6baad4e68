package dev.tideline.delivery.destination.history;

import dev.tideline.core.batch.Manifest;
import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.batch.RowCounts;
import dev.tideline.core.config.ColumnType;
import dev.tideline.core.config.TableDefinition;
import dev.tideline.core.config.TableDefinition.Deletes;
import dev.tideline.core.config.TableDefinition.OnNewColumn;
import dev.tideline.delivery.destination.Batch.Intent;
import dev.tideline.delivery.destination.Cursor.HeldDelete;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A table as a map in memory, with the manual's rules in their plainest form. It shares no code with any destination. */
final class Model {
    private static final class Row {
        final Map<String, Cell> cells = new HashMap<>();
        boolean deleted;
        Manifest writtenBy;

        Cell cell(String column) {
            return cells.getOrDefault(column, Cell.NULL);
        }
    }

    private final Map<String, ColumnType> types = new LinkedHashMap<>();
    private final Map<List<Object>, Row> rows = new HashMap<>();
    private Set<List<Object>> awaited = Set.of();
    private Instant lastFull = Instant.MIN;
    private Extract heldExtract;
    private HeldDelete held;
    private boolean keysMissing;

    HeldDelete held() {
        return held;
    }

    Extract heldExtract() {
        return heldExtract;
    }

    /** Whether the last batch should have brought keys that a key extract listed, and did not. */
    boolean keysMissing() {
        return keysMissing;
    }

    /** Text cannot become a number, nor a number text. */
    boolean refuses(Extract extract) {
        return conflicts(extract) && !rows.isEmpty() && extract.batch().intent() == Intent.CONTINUE && !skips(extract);
    }

    RowCounts apply(Extract extract) {
        Manifest manifest = extract.manifest();
        Map<List<Object>, Map<String, Cell>> newest = newest(extract);
        int duplicates = extract.rows().size() - newest.size();
        keysMissing = false;
        if (extract.batch().intent() == Intent.REBUILD) {
            types.clear();
            lastFull = Instant.MIN;
        }
        if (skips(extract)) {
            return extract.is(Kind.KEYS) ? RowCounts.NONE : new RowCounts(0, 0, newest.size(), duplicates, 0, 0, 0);
        }
        if (types.isEmpty()
                || conflicts(extract)
                || extract.batch().table().key().isEmpty()) {
            rows.clear();
            held = null;
            awaited = Set.of();
        }
        if (!extract.is(Kind.CHANGES) && !manifest.late()) {
            held = null;
        }
        followKeys(extract, newest.keySet());
        List<Row> absent = extract.is(Kind.CHANGES) || manifest.late() ? List.of() : absentFrom(extract);
        long live = rows.values().stream().filter(row -> !row.deleted).count();
        long before = rows.size();
        long updated = extract.is(Kind.KEYS) ? 0 : upsert(extract, newest);
        long inserted = rows.size() - before;
        long rescued = newest.values().stream()
                .filter(cells -> cells.values().stream().anyMatch(cell -> cell.rescued() != null))
                .count();
        long deleted = deleteOrHold(absent, live, extract);
        if (extract.is(Kind.FULL) && manifest.endedAt().isAfter(lastFull)) {
            lastFull = manifest.endedAt();
        }
        return extract.is(Kind.KEYS)
                ? new RowCounts(0, 0, 0, 0, 0, deleted, 0)
                : new RowCounts(inserted, updated, newest.size() - inserted - updated, duplicates, 0, deleted, rescued);
    }

    RowCounts decide(boolean approved) {
        List<Row> absent = absentFrom(heldExtract).stream()
                .filter(row -> approved
                        && row.writtenBy.batch().number() <= held.batch().number())
                .toList();
        delete(absent, heldExtract);
        held = null;
        return new RowCounts(0, 0, 0, 0, 0, absent.size(), 0);
    }

    /** What a reader must see, with {@code _rescued} as a map. */
    List<Map<String, Object>> rows(UnaryOperator<String> nameOf) {
        List<Map<String, Object>> visible = new ArrayList<>();
        for (Row row : rows.values()) {
            Map<String, Object> values = new TreeMap<>();
            Map<String, String> rescued = new TreeMap<>();
            for (String column : types.keySet()) {
                values.put(nameOf.apply(column), row.cell(column).value());
                Optional.ofNullable(row.cell(column).rescued()).ifPresent(text -> rescued.put(column, text));
            }
            values.put("_deleted", row.deleted);
            values.put("_synced_at", row.writtenBy.endedAt());
            values.put("_batch", Cell.comparable(row.writtenBy.batch().number()));
            values.put("_rescued", rescued.isEmpty() ? null : rescued);
            visible.add(values);
        }
        return visible;
    }

    private boolean conflicts(Extract extract) {
        return extract.types().entrySet().stream()
                .anyMatch(column -> types.containsKey(column.getKey())
                        && types.get(column.getKey()).equals(ColumnType.TEXT)
                                != column.getValue().equals(ColumnType.TEXT));
    }

    private boolean isSuperseded(Extract extract) {
        return extract.manifest().late() && extract.manifest().endedAt().isBefore(lastFull);
    }

    private boolean skips(Extract extract) {
        TableDefinition table = extract.batch().table();
        return (extract.manifest().late() && table.key().isEmpty())
                || (isSuperseded(extract) && table.deletes() != Deletes.OFF);
    }

    /** Of a key's versions the one with the greatest watermark, and of those the last. */
    private static Map<List<Object>, Map<String, Cell>> newest(Extract extract) {
        List<Map<String, String>> ordered = new ArrayList<>(extract.rows());
        ordered.sort(Comparator.comparing(row -> row.getOrDefault(Source.WATERMARK, "")));
        List<String> key = extract.batch().table().key();
        Map<List<Object>, Map<String, Cell>> newest = new HashMap<>();
        for (Map<String, String> row : ordered) {
            Map<String, Cell> cells = new HashMap<>();
            row.forEach((column, text) ->
                    cells.put(column, Cell.of(text, extract.types().get(column))));
            newest.put(
                    key.isEmpty()
                            ? List.of(newest.size())
                            : key.stream()
                                    .map(column -> cells.get(column).value())
                                    .toList(),
                    cells);
        }
        return newest;
    }

    private long upsert(Extract extract, Map<List<Object>, Map<String, Cell>> newest) {
        drift(extract);
        Manifest manifest = extract.manifest();
        long updated = 0;
        for (var incoming : newest.entrySet()) {
            Map<String, Cell> cells = incoming.getValue();
            cells.keySet().retainAll(types.keySet());
            boolean isNew = !rows.containsKey(incoming.getKey());
            Row row = rows.computeIfAbsent(incoming.getKey(), key -> new Row());
            boolean newer =
                    isNew || (!isSuperseded(extract) && !row.writtenBy.endedAt().isAfter(manifest.endedAt()));
            boolean differs = isNew
                    || row.deleted
                    || cells.keySet().stream()
                            .anyMatch(column -> !row.cell(column).equals(cells.get(column)));
            if (newer && differs) {
                row.cells.putAll(cells);
                row.deleted = false;
                row.writtenBy = manifest;
                updated += isNew ? 0 : 1;
            } else if (held != null
                    && !manifest.late()
                    && row.writtenBy.batch().number() < held.batch().number()) {
                row.writtenBy = manifest;
            }
        }
        return updated;
    }

    private void drift(Extract extract) {
        boolean takesNew = types.isEmpty() || extract.batch().table().onNewColumn() != OnNewColumn.IGNORE;
        extract.types().forEach((column, type) -> {
            if (takesNew || types.containsKey(column)) {
                types.put(column, type);
                rows.values()
                        .forEach(row -> row.cells.put(column, row.cell(column).widenedTo(type)));
            }
        });
    }

    private void followKeys(Extract extract, Set<List<Object>> keys) {
        if (extract.manifest().late()) {
            return;
        }
        Predicate<List<Object>> lacking = key -> !rows.containsKey(key) || rows.get(key).deleted;
        keysMissing = extract.is(Kind.CHANGES) && awaited.stream().anyMatch(lacking.and(key -> !keys.contains(key)));
        awaited = extract.is(Kind.KEYS) ? keys.stream().filter(lacking).collect(Collectors.toSet()) : Set.of();
    }

    private List<Row> absentFrom(Extract proof) {
        Set<List<Object>> present = newest(proof).keySet();
        return rows.entrySet().stream()
                .filter(row -> proof.batch().table().deletes() != Deletes.OFF && !present.contains(row.getKey()))
                .filter(row -> !proof.is(Kind.KEYS)
                        || row.getKey().size() > 1
                        || row.getKey().get(0) != null)
                .map(Map.Entry::getValue)
                .filter(row -> !row.deleted
                        && !row.writtenBy.endedAt().isAfter(proof.manifest().startedAt()))
                .toList();
    }

    private long deleteOrHold(List<Row> absent, long live, Extract proof) {
        if (live < 100 || absent.size() * 2L <= live) {
            delete(absent, proof);
            return absent.size();
        }
        if (held == null) {
            held = new HeldDelete(proof.manifest().batch(), absent.size(), live);
            heldExtract = proof;
        }
        return 0;
    }

    private void delete(List<Row> absent, Extract proof) {
        TableDefinition table = proof.batch().table();
        for (Row row : absent) {
            row.deleted = true;
            row.writtenBy = proof.manifest();
            if (table.deletes() == Deletes.ZERO) {
                table.valueColumns().forEach(column -> row.cells.put(column, Cell.ZERO));
            }
        }
        if (table.deletes() == Deletes.HARD) {
            rows.values().removeAll(absent);
        }
    }
}
