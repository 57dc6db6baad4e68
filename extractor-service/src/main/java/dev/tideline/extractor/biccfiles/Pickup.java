package dev.tideline.extractor.biccfiles;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.Problem;
import dev.tideline.core.batch.Manifest;
import dev.tideline.core.config.TableDefinition;
import dev.tideline.extractor.biccfiles.Inventory.DataFile;
import dev.tideline.extractor.biccfiles.Inventory.Status;
import dev.tideline.extractor.fusion.FileName;
import dev.tideline.extractor.fusion.RunName;
import dev.tideline.extractor.fusion.StoreStatus;
import dev.tideline.extractor.log.Note;
import dev.tideline.extractor.scan.Content;
import dev.tideline.extractor.source.Extract;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One pass over a table's new drops, oldest first, as far as they are whole. */
final class Pickup {
    private static final Set<ErrorCode> FAULTS_OF_A_DROP = EnumSet.of(
            ErrorCode.FILE_MISSING,
            ErrorCode.FILE_CORRUPT,
            ErrorCode.BAD_CSV,
            ErrorCode.COUNT_MISMATCH,
            ErrorCode.DECRYPTION_FAILED);

    private final Extract extract;
    private final StoreView view;
    private final StatusTies ties;
    private final DropLander lander;
    private final Note<Taken> note;
    private final boolean full;
    private final List<Broken> broken = new ArrayList<>();
    private Taken taken;

    record Broken(Drop drop, Problem problem) {}

    Pickup(Extract extract, StoreView view, DropLander lander) {
        this.extract = extract;
        this.view = view;
        this.ties = new StatusTies(view);
        this.lander = lander;
        this.full = extract.table().refresh() == TableDefinition.Refresh.FULL;
        // The head comes first: whatever is committed after this look makes our own commit fail.
        Optional<Manifest> head = extract.log().head();
        this.note = extract.log().note("bicc-files/" + extract.table().name(), Taken.class);
        Taken noted = note.value().orElse(Taken.NOTHING);
        this.taken = head.isEmpty() && noted.newest() != null
                ? Taken.NOTHING
                : head.map(noted::with).orElse(noted);
    }

    List<Drop> pending() {
        Set<String> ids = Set.copyOf(taken.ids());
        return view.drops(id -> !ids.contains(id));
    }

    /** Returns the drop that stopped it, if one did. */
    Optional<Broken> take(List<Drop> drops) {
        save(taken);
        noteFailedStores();
        noteUnlisted(drops);
        for (int i = 0; i < drops.size() && (broken.isEmpty() || full); i++) {
            Drop drop = drops.get(i);
            try {
                take(drop, i == drops.size() - 1);
            } catch (Failure failure) {
                if (!FAULTS_OF_A_DROP.contains(failure.code())) {
                    throw failure;
                }
                broken.add(new Broken(drop, failure.problem()));
            }
            supersede(earlier -> !earlier.times().isEmpty()
                    && taken.full() != null
                    && earlier.start().isBefore(taken.full()));
        }
        return broken.stream().findFirst();
    }

    /** A store that Fusion could not extract, or a manifest that is gone, is reported by one extract only. */
    Optional<Problem> reportedOnce() {
        return Optional.ofNullable(taken.report())
                .filter(report -> report.extract().equals(extract.id()))
                .map(Taken.Report::problem);
    }

    private void take(Drop drop, boolean last) {
        if (ties.of(drop, Content.ROWS).filter(StoreStatus::failed).isPresent()) {
            save(taken.with(drop.id()));
            return;
        }
        boolean keysFailed =
                ties.of(drop, Content.KEYS).filter(StoreStatus::failed).isPresent();
        if (drop.flaw() != null
                && !(keysFailed && !RunName.of(drop.manifest().key()).allows(Content.ROWS))) {
            throw new Failure(drop.flaw().code(), drop.flaw().message());
        }
        Map<Content, Drop> halves = lander.split(drop);
        Drop rows = halves.get(Content.ROWS);
        Drop keys = keysFailed || extract.table().deletes() == TableDefinition.Deletes.OFF
                ? null
                : halves.get(Content.KEYS);
        if (rows != null) {
            takeRows(rows, ties.of(drop, Content.ROWS), keys == null ? drop.id() : drop.id() + "-rows");
        }
        boolean hasRowsBefore = extract.log().head().isPresent();
        if (keys != null && (!broken.isEmpty() || (!hasRowsBefore && last))) {
            return;
        }
        if (keys != null && hasRowsBefore) {
            land(keys, ties.of(drop, Content.KEYS), Manifest.Kind.KEYS, taken.isLate(drop.end()), drop.id());
        }
        save(taken.with(drop.id()));
    }

    private void takeRows(Drop rows, Optional<StoreStatus> status, String origin) {
        boolean late = taken.isLate(rows.start());
        if (taken.ids().contains(origin) || !broken.stream().allMatch(earlier -> rows.isAfter(earlier.drop()))) {
            requireNothingBroken();
            return;
        }
        boolean whole = full && !late;
        land(rows, status, whole ? Manifest.Kind.FULL : Manifest.Kind.CHANGES, late, origin);
        supersede(earlier -> whole);
    }

    private void requireNothingBroken() {
        if (!broken.isEmpty()) {
            throw new Failure(
                    broken.get(0).problem().code(), broken.get(0).problem().message());
        }
    }

    private void land(Drop drop, Optional<StoreStatus> status, Manifest.Kind kind, boolean late, String origin) {
        Manifest batch = lander.land(extract, drop, status, kind, late, origin);
        status.flatMap(StoreStatus::warning).ifPresent(extract::warn);
        if (late) {
            extract.warn(new Problem(
                    ErrorCode.LATE_MANIFEST,
                    drop.manifest().key() + " is from " + drop.start() + ", but an extract from " + taken.newest()
                            + " was already taken."));
        }
        save(taken.with(batch));
    }

    private void supersede(Predicate<Drop> which) {
        for (Broken earlier : List.copyOf(broken)) {
            if (which.test(earlier.drop())) {
                extract.warn(new Problem(
                        ErrorCode.EXTRACT_SUPERSEDED, earlier.problem().message()));
                save(taken.with(earlier.drop().id()));
                broken.remove(earlier);
            }
        }
    }

    private void noteFailedStores() {
        List<Status> failed = view.statuses().stream()
                .filter(status -> status.entry().failed() && !taken.ids().contains(status.id()))
                .toList();
        if (!failed.isEmpty()) {
            String message = failed.stream()
                    .map(status -> status.entry().failure().getMessage() + " ("
                            + status.object().key() + ")")
                    .collect(Collectors.joining(" "));
            Taken next = taken.with(new Taken.Report(extract.id(), new Problem(ErrorCode.EXTRACT_FAILED, message)));
            for (Status status : failed) {
                next = next.with(status.id());
            }
            save(next);
        }
    }

    /**
     * Files that no manifest lists, though a later extract has one. Under a manifest name that repeats, theirs was most
     * likely overwritten unseen, which is a gap in the log. Otherwise they are what a failed extract left.
     */
    private void noteUnlisted(List<Drop> drops) {
        if (drops.isEmpty()) {
            return;
        }
        Drop newest = drops.get(drops.size() - 1);
        Optional<Instant> from = extract.log().head().map(Manifest::endedAt);
        String passedOver = view.unlisted().stream()
                .filter(file -> Optional.ofNullable(file.parts().time())
                        .filter(time -> time.isAfter(from.orElse(Instant.MIN))
                                && !taken.isLate(time)
                                && time.isBefore(newest.start()))
                        .isPresent())
                .map(DataFile::name)
                .collect(Collectors.joining(", "));
        if (passedOver.isEmpty()) {
            return;
        }
        String name = FileName.lastPart(newest.manifest().key());
        if (from.isPresent() && !full && name.chars().noneMatch(Character::isDigit)) {
            Problem gap = new Problem(
                    ErrorCode.MANIFEST_OVERWRITTEN,
                    name + " was overwritten before a run saw it list " + passedOver + ".");
            save(taken.with(new Taken.Report(extract.id(), gap)));
        } else {
            extract.warn(new Problem(ErrorCode.FILES_UNLISTED, "No manifest lists " + passedOver + "."));
        }
    }

    private void save(Taken next) {
        taken = next;
        if (!next.equals(note.value().orElse(Taken.NOTHING))) {
            taken = next.within(view.ids());
            note.write(taken);
        }
    }
}
