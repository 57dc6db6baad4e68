package dev.tideline.delivery.delta;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Which stored files a merge replaces, and by what.
 *
 * @param files the pieces of each new file
 */
record Plan(List<DataFile> replaced, List<List<Piece>> files) {
    static Plan of(Rewrite rewrite, StoredRows stored, List<Piece> newRows, long storedRows) {
        long bytes =
                stored.files().stream().mapToLong(file -> file.add().size()).sum();
        Packing packing = Packing.of(storedRows, bytes, rewrite.fields().all().size());
        Predicate<DataFile> touched = file -> stored.retyped() || rewrite.touches(file);
        Predicate<DataFile> small = file -> packing.isSmall(
                file.rows().orElse((long) ((double) storedRows * file.add().size() / bytes)));
        boolean writes = !newRows.isEmpty() || stored.files().stream().anyMatch(touched);
        // One more may come of this merge.
        boolean folds = writes
                && stored.files().stream().filter(small.and(touched.negate())).count() >= Packing.MOST_SMALL_FILES;
        List<DataFile> replaced = stored.files().stream()
                .filter(folds ? touched.or(small) : touched)
                .toList();

        Workspace workspace = rewrite.workspace();
        workspace.fetch(replaced);
        List<Piece> pieces = new ArrayList<>();
        for (DataFile file : replaced) {
            Path path = workspace.fetch(file);
            long rows = file.rows()
                    .orElseGet(() -> workspace.count(
                            "SELECT count(*) FROM " + workspace.relation(rewrite.fields(), List.of(path))));
            pieces.addAll(packing.cut(path, rows));
        }
        pieces.addAll(newRows);
        return new Plan(replaced, packing.pack(pieces));
    }
}
