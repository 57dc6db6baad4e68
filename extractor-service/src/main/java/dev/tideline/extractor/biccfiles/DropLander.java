package dev.tideline.extractor.biccfiles;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import dev.tideline.core.batch.Manifest;
import dev.tideline.extractor.biccfiles.Inventory.DataFile;
import dev.tideline.extractor.fusion.RunName;
import dev.tideline.extractor.fusion.StoreStatus;
import dev.tideline.extractor.log.Draft;
import dev.tideline.extractor.scan.Content;
import dev.tideline.extractor.scan.FileScanner;
import dev.tideline.extractor.scan.Preview;
import dev.tideline.extractor.scan.Tally;
import dev.tideline.extractor.source.Extract;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns a drop's files into batches. */
record DropLander(DropZone zone, FileScanner scanner) {

    /** One manifest can list rows and keys, and only a file's beginning tells which it holds. */
    Map<Content, Drop> split(Drop drop) {
        Map<Content, List<Drop.Part>> parts = drop.files().stream()
                .collect(Collectors.groupingBy(part -> preview(drop, part).content()));
        Content described = parts.containsKey(Content.ROWS) ? Content.ROWS : Content.KEYS;
        var halves = new EnumMap<Content, Drop>(Content.class);
        for (Content content : List.of(Content.ROWS, Content.KEYS)) {
            if (parts.containsKey(content)) {
                var own = new ArrayList<>(parts.get(content));
                own.addAll(content == described ? parts.getOrDefault(Content.METADATA, List.of()) : List.of());
                halves.put(content, drop.only(own));
            }
        }
        if (halves.isEmpty()) {
            // Nothing will land, so nothing else would notice that a damaged file only looks like metadata.
            drop.files().forEach(part -> verify(part, Content.METADATA));
        }
        return halves;
    }

    Preview preview(Drop drop, Drop.Part part) {
        Content assumed =
                Objects.requireNonNullElse(RunName.of(drop.manifest().key()).content(), Content.ROWS);
        try {
            return scanner.preview(zone.open(part.file().object()), assumed);
        } catch (Failure failure) {
            // A scan checks the MD5 first, and so tells a file that is still arriving from one that Fusion wrote so.
            verify(part, assumed);
            throw new Failure(ErrorCode.STORAGE_UNREACHABLE, failure.problem().message(), failure);
        }
    }

    /** What a file holds, or what is assumed if it is too damaged to tell. */
    Content contentOf(DataFile file, Content assumed) {
        try {
            return scanner.preview(zone.open(file.object()), assumed).content();
        } catch (Failure failure) {
            if (!Pickup.FAULTS_OF_A_DROP.contains(failure.code())) {
                throw failure;
            }
            return assumed;
        }
    }

    Manifest land(
            Extract extract, Drop drop, Optional<StoreStatus> status, Manifest.Kind kind, boolean late, String origin) {
        Content content = kind == Manifest.Kind.KEYS ? Content.KEYS : Content.ROWS;
        try (Draft draft = extract.log().draft(scanner, content, extract.table().watermark())) {
            drop.files().forEach(part -> draft.add(zone.open(part.file().object()), part.md5()));
            boolean confirmed = status.isPresent() && status.get().confirms(draft.files(), draft.possibleNullKeys());
            return draft.commit(new Draft.Facts(
                    kind, late, Map.of(), List.of(), confirmed, null, drop.start(), drop.end(), origin));
        }
    }

    private void verify(Drop.Part part, Content assumed) {
        scanner.scan(zone.open(part.file().object()), part.md5(), assumed, new Tally(null), FileScanner::nowhere);
    }
}
