package dev.tideline.testing;

import io.delta.kernel.Scan;
import io.delta.kernel.ScanBuilder;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * One version of a Delta table in a directory, as Delta Kernel reads it. Kernel shares no code with Tideline's writer.
 * A value is a String, Long, BigDecimal, LocalDate, Instant, Boolean or null.
 */
public final class KernelTable {
    private static final Engine ENGINE = DefaultEngine.create(new Configuration());

    private final Table table;
    private final Snapshot snapshot;

    private KernelTable(Table table, Snapshot snapshot) {
        this.table = table;
        this.snapshot = snapshot;
    }

    public static KernelTable latest(Path directory) {
        Table table = Table.forPath(ENGINE, directory.toAbsolutePath().toString());
        return new KernelTable(table, table.getLatestSnapshot(ENGINE));
    }

    public KernelTable asOf(long version) {
        return new KernelTable(table, table.getSnapshotAsOfVersion(ENGINE, version));
    }

    public long version() {
        return snapshot.getVersion();
    }

    /** By column name, in column order. */
    public Map<String, String> types() {
        Map<String, String> types = new LinkedHashMap<>();
        snapshot.getSchema()
                .fields()
                .forEach(field -> types.put(field.getName(), field.getDataType().toString()));
        return types;
    }

    /** The names of the data files. */
    public List<String> files() {
        return files(snapshot.getScanBuilder());
    }

    /** The files that data skipping leaves for {@code column = value}. */
    public List<String> filesThatCanHold(String column, Object value) {
        return files(whereEqual(column, value));
    }

    public List<Map<String, @Nullable Object>> rows() {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        forEachRow(rows::add);
        return rows;
    }

    public void forEachRow(Consumer<Map<String, @Nullable Object>> action) {
        read(snapshot.getScanBuilder(), action);
    }

    /** The rows with that value, found with data skipping. */
    public List<Map<String, @Nullable Object>> rowsWith(String column, Object value) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        read(whereEqual(column, value), rows::add);
        rows.removeIf(row -> !value.equals(row.get(column)));
        return rows;
    }

    /** Has Kernel write a checkpoint of this version. */
    public void checkpoint() {
        try {
            table.checkpoint(ENGINE, version());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ScanBuilder whereEqual(String column, Object value) {
        Literal literal = literal(value, snapshot.getSchema().get(column).getDataType());
        return snapshot.getScanBuilder().withFilter(new Predicate("=", new Column(column), literal));
    }

    private static List<String> files(ScanBuilder scan) {
        List<String> names = new ArrayList<>();
        eachRow(
                scan.build().getScanFiles(ENGINE),
                file -> names.add(
                        InternalScanFileUtils.getAddFileStatus(file).getPath().replaceAll(".*/", "")));
        return names;
    }

    private static void read(ScanBuilder builder, Consumer<Map<String, @Nullable Object>> action) {
        Scan scan = builder.build();
        Row state = scan.getScanState(ENGINE);
        eachRow(scan.getScanFiles(ENGINE), file -> eachRow(data(state, file), row -> action.accept(values(row))));
    }

    private static CloseableIterator<FilteredColumnarBatch> data(Row state, Row file) {
        try {
            CloseableIterator<FileReadResult> physical = ENGINE.getParquetHandler()
                    .readParquetFiles(
                            Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                            ScanStateRow.getPhysicalDataReadSchema(state),
                            Optional.empty());
            return Scan.transformPhysicalData(ENGINE, state, file, physical.map(FileReadResult::getData));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void eachRow(CloseableIterator<FilteredColumnarBatch> batches, Consumer<Row> action) {
        try (batches) {
            while (batches.hasNext()) {
                try (CloseableIterator<Row> rows = batches.next().getRows()) {
                    rows.forEachRemaining(action);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, @Nullable Object> values(Row row) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (StructField field : row.getSchema().fields()) {
            int index = values.size();
            values.put(field.getName(), row.isNullAt(index) ? null : value(row, index, field.getDataType()));
        }
        return values;
    }

    private static Object value(Row row, int index, DataType type) {
        if (type instanceof LongType) {
            return row.getLong(index);
        } else if (type instanceof DecimalType) {
            return row.getDecimal(index);
        } else if (type instanceof DateType) {
            return LocalDate.ofEpochDay(row.getInt(index));
        } else if (type instanceof TimestampType) {
            return Instant.EPOCH.plus(row.getLong(index), ChronoUnit.MICROS);
        } else if (type instanceof BooleanType) {
            return row.getBoolean(index);
        }
        return row.getString(index);
    }

    private static Literal literal(Object value, DataType type) {
        if (value instanceof Long number) {
            return Literal.ofLong(number);
        } else if (type instanceof DecimalType decimal) {
            return Literal.ofDecimal((BigDecimal) value, decimal.getPrecision(), decimal.getScale());
        } else if (value instanceof LocalDate date) {
            return Literal.ofDate((int) date.toEpochDay());
        } else if (value instanceof Instant time) {
            return Literal.ofTimestamp(time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000);
        } else if (value instanceof Boolean flag) {
            return Literal.ofBoolean(flag);
        }
        return Literal.ofString((String) value);
    }
}
