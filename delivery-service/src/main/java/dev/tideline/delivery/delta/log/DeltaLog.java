package dev.tideline.delivery.delta.log;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.Json;
import dev.tideline.delivery.decode.Decoder;
import dev.tideline.delivery.decode.DuckDb;
import dev.tideline.delivery.decode.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads and extends one table's log. */
public final class DeltaLog {
    private static final int COMMITS_PER_CHECKPOINT = 10;
    private static final String LAST_CHECKPOINT = LogFile.FOLDER + "_last_checkpoint";
    private static final String ITS_HADOOP_CHECKSUM = LogFile.FOLDER + "._last_checkpoint.crc";

    private final Folder folder;
    private final Decoder decoder;

    public DeltaLog(Folder folder, Decoder decoder) {
        this.folder = folder;
        this.decoder = decoder;
    }

    /**
     * The newest version in the listing.
     *
     * @param known an earlier reading, which spares replaying the log up to it
     */
    public Snapshot read(Listing listing, Snapshot known) {
        if (listing.latestVersion() < 0) {
            return Snapshot.NONE;
        }
        Snapshot snapshot = known.version() >= 0 && listing.hasCommitsAfter(known.version()) && holds(known)
                ? known
                : start(listing);
        while (snapshot.version() < listing.latestVersion()) {
            snapshot = snapshot.after(commit(snapshot.version() + 1));
        }
        return snapshot.within(listing);
    }

    public Commit commit(long version) {
        return find(version).orElseThrow(() -> folder.vanished(LogFile.commitName(version)));
    }

    /**
     * Writes the version after {@code base}.
     *
     * @return nothing if another writer came first
     */
    public Optional<Snapshot> append(Snapshot base, List<Action> actions) {
        // The next number is also free if the table was dropped, or has moved on so far that clean-up has passed it.
        if (!holds(base)) {
            return Optional.empty();
        }
        Commit commit = Commit.of(base.version() + 1, actions);
        return create(commit) ? Optional.of(base.after(commit.version(), commit.digest(), actions)) : Optional.empty();
    }

    public void checkpointIfDue(Snapshot snapshot, Listing listing) {
        long last = listing.latestCheckpoint().map(Listing.Checkpoint::version).orElse(0L);
        if (snapshot.version() - last < COMMITS_PER_CHECKPOINT) {
            return;
        }
        List<Action> actions = snapshot.actions();
        try (Scratch scratch = decoder.scratch();
                Connection duckDb = decoder.duckDb().connect()) {
            folder.put(LogFile.checkpointName(snapshot.version()), Checkpoints.write(duckDb, actions, scratch.path()));
        } catch (SQLException e) {
            throw DuckDb.failure(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (listing.files().containsKey(ITS_HADOOP_CHECKSUM)) {
            folder.delete(ITS_HADOOP_CHECKSUM);
        }
        folder.store()
                .write(
                        folder.key(LAST_CHECKPOINT),
                        Json.bytes(Map.of("version", snapshot.version(), "size", actions.size())));
    }

    /** Neither a refusal nor an error proves that the write failed: its reply may have been lost. */
    private boolean create(Commit commit) {
        String key = folder.key(LogFile.commitName(commit.version()));
        try {
            if (folder.store()
                    .create(key, commit.text().getBytes(StandardCharsets.UTF_8))
                    .isPresent()) {
                return true;
            }
        } catch (Failure unknownOutcome) {
            return find(commit.version()).orElseThrow(() -> unknownOutcome).equals(commit);
        }
        return commit(commit.version()).equals(commit);
    }

    private boolean holds(Snapshot snapshot) {
        if (snapshot.version() < 0) {
            return Listing.of(folder.key(""), folder.store().list(folder.key(LogFile.FOLDER)))
                            .latestVersion()
                    < 0;
        }
        return find(snapshot.version())
                .filter(commit -> commit.digest().equals(snapshot.digest()))
                .isPresent();
    }

    private Optional<Commit> find(long version) {
        return folder.store()
                .read(folder.key(LogFile.commitName(version)))
                .map(found -> new Commit(version, new String(found.value(), StandardCharsets.UTF_8)));
    }

    private Snapshot start(Listing listing) {
        Optional<Listing.Checkpoint> checkpoint = listing.latestCheckpoint();
        long version = checkpoint.map(Listing.Checkpoint::version).orElse(0L);
        if (!listing.hasCommitsAfter(version - 1)) {
            throw unreadable(listing);
        }
        return checkpoint.map(this::load).orElse(Snapshot.NONE);
    }

    private Snapshot load(Listing.Checkpoint checkpoint) {
        List<Action> actions = new ArrayList<>();
        try (Scratch scratch = decoder.scratch();
                Connection duckDb = decoder.duckDb().connect()) {
            for (LogFile part : checkpoint.parts()) {
                actions.addAll(Checkpoints.read(duckDb, folder.fetch(part.name(), scratch.path())));
            }
        } catch (SQLException e) {
            throw new Failure(
                    ErrorCode.UNKNOWN_FORMAT,
                    "The checkpoint of " + folder.table() + " at version " + checkpoint.version() + " cannot be read: "
                            + e.getMessage(),
                    e);
        }
        return Snapshot.NONE.after(
                checkpoint.version(), commit(checkpoint.version()).digest(), actions);
    }

    private Failure unreadable(Listing listing) {
        if (listing.log().stream().anyMatch(LogFile::isV2Checkpoint)) {
            return new Failure(
                    ErrorCode.UNSUPPORTED_TABLE, "The Delta table " + folder.table() + " has V2 checkpoints.");
        }
        return new Failure(
                ErrorCode.UNKNOWN_FORMAT,
                "Commits are missing from " + folder.key(LogFile.FOLDER)
                        + ". Restore them, or remove the table's folder so that Tideline fills it again.");
    }
}
