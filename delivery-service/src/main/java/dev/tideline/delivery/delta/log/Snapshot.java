package dev.tideline.delivery.delta.log;

import dev.tideline.delivery.delta.log.Action.AddFile;
import dev.tideline.delivery.delta.log.Action.Metadata;
import dev.tideline.delivery.delta.log.Action.Protocol;
import dev.tideline.delivery.delta.log.Action.RemoveFile;
import dev.tideline.delivery.delta.log.Action.Transaction;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table at one version. Files are mapped by name.
 *
 * @param digest of that version's commit
 * @param removed files that only earlier versions use
 */
public record Snapshot(
        long version,
        @Nullable UUID digest,
        Protocol protocol,
        @Nullable Metadata metadata,
        Map<String, AddFile> files,
        Map<String, RemoveFile> removed,
        Map<String, Transaction> transactions) {

    /** Where there is no table yet. */
    public static final Snapshot NONE = new Snapshot(-1, null, Protocol.PLAIN, null, Map.of(), Map.of(), Map.of());

    public Snapshot after(Commit commit) {
        return after(commit.version(), commit.digest(), commit.actions());
    }

    Snapshot after(long newVersion, UUID newDigest, List<Action> actions) {
        Protocol newProtocol = protocol;
        Metadata newMetadata = metadata;
        Map<String, AddFile> newFiles = new LinkedHashMap<>(files);
        Map<String, RemoveFile> newRemoved = new HashMap<>(removed);
        Map<String, Transaction> newTransactions = new HashMap<>(transactions);
        for (Action action : actions) {
            if (action.add() != null) {
                newFiles.put(action.add().name(), action.add());
                newRemoved.remove(action.add().name());
            } else if (action.remove() != null) {
                newFiles.remove(action.remove().name());
                newRemoved.put(action.remove().name(), action.remove());
            } else if (action.txn() != null) {
                newTransactions.put(action.txn().appId(), action.txn());
            } else if (action.metaData() != null) {
                newMetadata = action.metaData();
            } else if (action.protocol() != null) {
                newProtocol = action.protocol();
            }
        }
        return new Snapshot(newVersion, newDigest, newProtocol, newMetadata, newFiles, newRemoved, newTransactions);
    }

    /** Forgets removed files that no longer exist, so that a table's history does not pile up. */
    Snapshot within(Listing listing) {
        Map<String, RemoveFile> present = new HashMap<>(removed);
        present.keySet().retainAll(listing.files().keySet());
        return new Snapshot(version, digest, protocol, metadata, files, present, transactions);
    }

    /** The actions that a checkpoint holds. */
    List<Action> actions() {
        return Stream.of(
                        Stream.of(Action.of(protocol)),
                        Stream.ofNullable(metadata).map(Action::of),
                        transactions.values().stream().map(Action::of),
                        files.values().stream().map(Action::of),
                        removed.values().stream().map(Action::of))
                .flatMap(Function.identity())
                .toList();
    }
}
