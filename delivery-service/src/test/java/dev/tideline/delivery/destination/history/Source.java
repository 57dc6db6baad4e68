package dev.tideline.delivery.destination.history;

import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.core.config.ColumnType;
import dev.tideline.core.config.TableDefinition.Deletes;
import dev.tideline.core.config.TableDefinition.OnNewColumn;
import dev.tideline.delivery.decode.TestBatch;
import dev.tideline.delivery.destination.Batch.Intent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes up one table's extracts: its rows change, come and go, and its columns drift. */
final class Source {
    static final String WATERMARK = "updated";

    private static final List<List<String>> KEYS =
            List.of(List.of("id"), List.of("id", "line"), List.of("name"), List.of("at", "serial"), List.of());

    /** Each column's types, in the order in which it takes them. Only that of {@code code} is no widening. */
    private static final Map<String, List<String>> TYPES = new TreeMap<>(Map.of(
            "id", List.of("bigint", "decimal(22,2)"),
            "amount", List.of("decimal(6,2)", "decimal(10,3)", "decimal(38,4)"),
            "unit price", List.of("bigint", "number"),
            "due", List.of("date", "timestamp"),
            "code", List.of("text", "bigint")));

    private static final Map<String, List<String>> VALUES = new TreeMap<>(Map.of(
            "amount",
            List.of("", "0", ".5", "-12.30", "1.239", "1.2391", "1.5E-7", "9999.99"),
            "unit price",
            List.of("", "7", "-9223372036854775808", "9223372036854775807"),
            "due",
            List.of("", "0001-01-01", "1582-10-10", "2026-02-28", "4712-12-31"),
            "code",
            List.of("", "1", "20"),
            "rate",
            List.of("", "99999999999999999999.999999999999999999", "-0.000000000000000001", "3"),
            "tax",
            List.of("", "0.1", "0.12", "0.13"),
            "note",
            List.of("", " ", "a,\"b\"\r\nc", "NULL", "\\N", "'); --", "Größe 請求書 😀".repeat(30)),
            WATERMARK,
            List.of(
                    "",
                    "0001-01-01 00:00:00",
                    "2026-03-01 10:00:00.000001",
                    "2026-03-01 10:00:00.000002",
                    "4712-12-31 23:59:59.999999")));

    private static final Map<String, String> FIXED_TYPES = Map.of(
            "line",
            "text",
            "name",
            "text",
            "at",
            "timestamp",
            "serial",
            "number",
            "rate",
            "number",
            "tax",
            "decimal(2,1)",
            "note",
            "text",
            WATERMARK,
            "timestamp");

    private final Random random;
    private final String table;
    private final List<String> key;
    private final Deletes deletes;
    private final OnNewColumn onNewColumn;
    private final int size;
    private final Set<String> columns = new TreeSet<>(List.of("amount", "due", "note", "code", WATERMARK));
    private final Map<String, Integer> stage = new HashMap<>();
    private final Map<Integer, Map<String, String>> current = new HashMap<>();
    private int number;

    /** Neighbouring seeds differ in the kind of key, the delete mode and whether the table is large enough for a hold. */
    Source(long seed, Random random, String table) {
        this.random = random;
        this.table = table;
        key = KEYS.get(seed % 7 == 6 ? 4 : Math.floorMod(seed + seed / 4, 4));
        deletes = List.of(Deletes.values()).get(Math.floorMod(seed, 4));
        size = seed % 3 == 0 ? 12 : 150;
        onNewColumn = pick(List.of(OnNewColumn.values()));
    }

    boolean hasKey() {
        return !key.isEmpty();
    }

    /** A column comes, goes or changes its type. */
    void drift() {
        if (random.nextBoolean()) {
            String column = pick(List.of("unit price", "due", "rate", "tax", "note"));
            if (!columns.remove(column)) {
                columns.add(column);
            }
        } else {
            String column = pick(List.copyOf(TYPES.keySet()));
            stage.merge(
                    column,
                    1,
                    (old, step) -> Math.min(old + step, TYPES.get(column).size() - 1));
        }
    }

    /** @param share the chance that a row is in it */
    Extract extract(Kind kind, double share, boolean late, Intent intent) {
        List<String> header = new ArrayList<>(key);
        if (kind != Kind.KEYS) {
            header.addAll(columns);
        }
        Collections.shuffle(header, random);
        List<Map<String, String>> rows = rows(header, share, kind != Kind.KEYS);
        TestBatch batch = new TestBatch(table, ++number, kind)
                .key(key.toArray(String[]::new))
                .watermark(WATERMARK)
                .deletes(deletes)
                .valueColumns("amount")
                .onNewColumn(onNewColumn)
                .intent(intent);
        if (late) {
            batch.lateFromHour(Math.max(0, number - 2 - random.nextInt(3)) + 0.5);
        }
        Map<String, ColumnType> types = new TreeMap<>();
        for (String column : header) {
            String type = TYPES.containsKey(column)
                    ? TYPES.get(column).get(stage.getOrDefault(column, 0))
                    : FIXED_TYPES.get(column);
            types.put(column, ColumnType.parse(type));
            batch.sourceType(column, type);
        }
        Stream<String> lines = rows.stream()
                .map(row ->
                        header.stream().map(column -> quoted(row.get(column))).collect(Collectors.joining(",")));
        batch.csv(Stream.concat(Stream.of(String.join(",", header)), lines).toArray(String[]::new));
        return new Extract(batch.build(), types, rows);
    }

    @Override
    public String toString() {
        return "up to " + size + " rows, key " + key + ", deletes " + deletes + ", on new column " + onNewColumn;
    }

    private List<Map<String, String>> rows(List<String> header, double share, boolean changing) {
        List<Map<String, String>> rows = new ArrayList<>();
        for (int index = 0; index < size; index++) {
            for (boolean again = random.nextDouble() < share; again; again = changing && random.nextInt(10) == 0) {
                Map<String, String> values = current.computeIfAbsent(index, this::newRow);
                if (changing && random.nextBoolean()) {
                    String column = pick(List.copyOf(VALUES.keySet()));
                    values.put(column, pick(VALUES.get(column)));
                }
                rows.add(header.stream().collect(Collectors.toMap(column -> column, values::get)));
            }
        }
        if (random.nextInt(3) == 0) {
            Collections.shuffle(rows, random);
        }
        return rows;
    }

    /** Keys differ only where statistics lose them: after a long prefix, in microseconds, in the last of 38 digits. */
    private Map<String, String> newRow(int index) {
        Map<String, String> row = new HashMap<>();
        VALUES.forEach((column, values) -> row.put(column, pick(values)));
        int id = key.contains("line") ? index / 3 : index;
        row.put("id", id == 0 ? "" : String.valueOf(300_000_000_000_000L + id));
        row.put("line", List.of("", "a", "A").get(index % 3));
        row.put(
                "name",
                index == 0
                        ? ""
                        : List.of("я", "😀", "\uFFFD").get(index * 3 / size).repeat(200) + index);
        row.put("at", index < 2 ? "" : "4712-12-31 00:00:00.%06d".formatted(index / 2));
        row.put("serial", "99999999999999999999.%018d".formatted(index % 2));
        return row;
    }

    private static String quoted(String value) {
        return '"' + value.replace("\"", "\"\"") + '"';
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
