package dev.tideline.delivery.delta;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.delivery.delta.log.Action;
import dev.tideline.delivery.delta.log.Action.AddFile;
import dev.tideline.delivery.delta.log.Action.Metadata;
import dev.tideline.delivery.delta.log.DeltaLog;
import dev.tideline.delivery.delta.log.Features;
import dev.tideline.delivery.delta.log.Folder;
import dev.tideline.delivery.delta.log.Listing;
import dev.tideline.delivery.delta.log.LogFile;
import dev.tideline.delivery.delta.log.Snapshot;
import dev.tideline.delivery.destination.Position;
import dev.tideline.storage.StoredObject;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as found in its folder.
 *
 * @param mark present only if the position is {@code At}
 */
record Inspection(
        Listing listing,
        Snapshot snapshot,
        Position position,
        @Nullable Mark mark) {
    static Inspection of(Folder folder, DeltaLog log, Snapshot known) {
        Listing listing = folder.list();
        Snapshot snapshot = log.read(listing, known);
        Metadata metadata = snapshot.metadata();
        if (metadata == null) {
            return new Inspection(listing, snapshot, withoutLog(listing), null);
        }
        Mark mark = Mark.in(metadata).orElse(null);
        if (mark == null) {
            return new Inspection(
                    listing, snapshot, new Position.Foreign("It is a Delta table that Tideline did not write."), null);
        }
        Optional<String> damage = Optional.empty();
        if (mark.commit() != snapshot.version()) {
            requireWritable(folder.table(), snapshot);
            damage = foreignChange(mark, snapshot, listing, log).or(() -> foreignSchema(mark, metadata));
        }
        // A listing takes time, and may show a commit yet miss the files that were written just before it.
        damage = damage.or(
                () -> lostFile(mark, snapshot, listing).flatMap(doubt -> lostFile(mark, snapshot, folder.list())));
        return damage.isPresent()
                ? new Inspection(listing, snapshot, new Position.Spoilt(mark.cursor(), damage.get()), null)
                : new Inspection(listing, snapshot, new Position.At(mark.cursor()), mark);
    }

    static void requireWritable(String table, Snapshot snapshot) {
        Metadata metadata = snapshot.metadata();
        List<String> features = metadata == null ? List.of() : Features.unsupported(snapshot.protocol(), metadata);
        if (!features.isEmpty()) {
            throw new Failure(
                    ErrorCode.UNSUPPORTED_TABLE,
                    "Tideline cannot write the Delta table " + table + ", which has " + String.join(" and ", features)
                            + ".");
        }
    }

    /** Tideline's own files without a log are left from a first load that was cut short. */
    private static Position withoutLog(Listing listing) {
        return listing.files().keySet().stream()
                .filter(name -> !FileNames.isOwn(name) && !name.startsWith(".") && !name.startsWith(LogFile.FOLDER))
                .min(Comparator.naturalOrder())
                .<Position>map(
                        name -> new Position.Foreign("The folder holds " + name + ", which Tideline did not write."))
                .orElseGet(Position.Absent::new);
    }

    private static Optional<String> foreignChange(Mark mark, Snapshot snapshot, Listing listing, DeltaLog log) {
        if (mark.commit() > snapshot.version() || !listing.hasCommitsAfter(mark.commit())) {
            return Mark.digestOf(snapshot.files().keySet()).equals(mark.files())
                    ? Optional.empty()
                    : Optional.of("Another engine changed the table's files, and the log no longer shows how.");
        }
        return LongStream.rangeClosed(mark.commit() + 1, snapshot.version())
                .filter(version -> log.commit(version).actions().stream().anyMatch(Action::changesData))
                .mapToObj(version ->
                        "Someone else changed the table's rows after Tideline wrote version " + mark.commit() + ".")
                .findFirst();
    }

    private static Optional<String> foreignSchema(Mark mark, Metadata metadata) {
        return Fields.of(mark.state().schema()).areIn(metadata)
                ? Optional.empty()
                : Optional.of("Someone else changed the table's columns.");
    }

    private static Optional<String> lostFile(Mark mark, Snapshot snapshot, Listing listing) {
        Stream<String> data = snapshot.files().values().stream()
                .filter(file -> !isWhole(file, listing))
                .map(AddFile::name);
        Stream<String> keys = Stream.ofNullable(mark.awaitedKeys())
                .filter(name -> !listing.files().containsKey(name));
        return Stream.concat(data, keys)
                .findFirst()
                .map(name -> "The table's file " + name + " is gone or has changed.");
    }

    private static boolean isWhole(AddFile file, Listing listing) {
        StoredObject found = listing.files().get(file.name());
        return found != null && found.size() == file.size();
    }
}
