package dev.tideline.delivery.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.config.StorageLocation;
import dev.tideline.delivery.decode.Decoder;
import dev.tideline.delivery.delta.log.Action;
import dev.tideline.delivery.delta.log.Action.Metadata;
import dev.tideline.delivery.delta.log.DeltaLog;
import dev.tideline.delivery.delta.log.Folder;
import dev.tideline.delivery.delta.log.LogFile;
import dev.tideline.delivery.delta.log.Snapshot;
import dev.tideline.delivery.destination.Destination;
import dev.tideline.delivery.destination.Place;
import dev.tideline.storage.ObjectStore;
import dev.tideline.storage.ObjectStores;
import dev.tideline.testing.KernelTable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Delta tables in a directory or a container, which Delta Kernel reads and which a test may change as other engines do. */
final class Lake implements Place.OfTables, AutoCloseable {
    static final Duration RETENTION = Duration.ofDays(7);

    /** Small, so that a few rows make several files. */
    private static final long PIECE_BYTES = 24_000;

    final Decoder decoder;
    final ObjectStore store;
    private final StorageLocation location;
    private final Path scratch;

    Lake(StorageLocation location, Path scratch) {
        this.location = location;
        this.scratch = scratch;
        this.decoder = new Decoder(scratch, PIECE_BYTES);
        this.store = ObjectStores.open(location);
    }

    static Lake inDirectory(Path directory) {
        return new Lake(new StorageLocation.Directory(directory.resolve("my lake")), directory.resolve("scratch"));
    }

    @Override
    public Destination connect() {
        return connect(ObjectStores.open(location), Duration.ZERO);
    }

    /** @param ahead how far its clock is in the future */
    Destination connect(ObjectStore through, Duration ahead) {
        return new DeltaDestination(through, RETENTION, decoder, Clock.offset(Clock.systemUTC(), ahead));
    }

    @Override
    public List<Map<String, Object>> rows(String table) {
        return kernel(table).rows();
    }

    KernelTable kernel(String table) {
        return KernelTable.latest(store.localPath(table).orElseGet(() -> download(table)));
    }

    @Override
    public void wipe(String table) {
        names(table).forEach(name -> store.delete(table + "/" + name));
    }

    @Override
    public void plantForeignData(String table) {
        store.write(table + "/export.csv", "id\nz\n".getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void empty(String table) {
        commit(
                table,
                snapshot(table).files().values().stream()
                        .map(file -> Action.of(file.removed(Instant.now())))
                        .toList());
    }

    @Override
    public String nameOf(String column) {
        return column.replace(' ', '_');
    }

    /** Everything in the table's folder. */
    List<String> names(String table) {
        return store.list(table + "/")
                .map(file -> file.key().substring(table.length() + 1))
                .toList();
    }

    Snapshot snapshot(String table) {
        Folder folder = new Folder(store, table);
        return new DeltaLog(folder, decoder).read(folder.list(), Snapshot.NONE);
    }

    /** Another engine's commit. */
    void commit(String table, List<Action> actions) {
        assertThat(new DeltaLog(new Folder(store, table), decoder).append(snapshot(table), actions))
                .isPresent();
    }

    void setProperty(String table, String name, String value) {
        Metadata metadata = snapshot(table).metadata();
        Map<String, String> properties = new HashMap<>(metadata.configuration());
        properties.put(name, value);
        commit(table, List.of(Action.of(metadata.with(metadata.schemaString(), properties))));
    }

    @Override
    public void close() {
        store.close();
        decoder.close();
    }

    /** The log is listed first, so the files of its commits are in the second listing. */
    private Path download(String table) {
        Path copy = scratch.resolve("downloads").resolve(UUID.randomUUID().toString());
        Stream<String> log = names(table).stream().filter(name -> name.startsWith(LogFile.FOLDER));
        Stream<String> data = names(table).stream().filter(name -> !name.startsWith(LogFile.FOLDER));
        ObjectStore local = ObjectStores.open(new StorageLocation.Directory(copy));
        Stream.concat(log, data)
                .forEach(name -> store.read(table + "/" + name).ifPresent(found -> local.write(name, found.value())));
        return copy;
    }
}
