package dev.tideline.delivery.delta;

import dev.tideline.core.config.TableDefinition;
import dev.tideline.delivery.delta.log.Action.AddFile;
import dev.tideline.delivery.destination.Batch;
import dev.tideline.delivery.table.Columns;
import dev.tideline.delivery.table.Deletion;
import dev.tideline.delivery.table.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes new files in place of those that edits touch.
 *
 * @param deletions rows to delete in the way that the table asks for, on the proof of {@code batch}
 */
record Rewrite(Workspace workspace, Fields fields, Batch batch, Edits upserts, Edits deletions) {
    /** Each list becomes one file, unless no row is left of it. */
    List<AddFile> write(List<List<Piece>> files, Instant now) {
        return workspace
                .workers()
                .map(
                        files,
                        pieces -> Optional.of(workspace.write(query(pieces)))
                                .filter(file -> file.rows() > 0)
                                .map(file -> workspace.place(file, fields, now)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** A file with edits has been read, so one that was never fetched has none. */
    boolean touches(DataFile file) {
        return workspace
                .ifFetched(file)
                .filter(path -> upserts.countIn(path) + deletions.countIn(path) > 0)
                .isPresent();
    }

    boolean removesRows() {
        return batch.table().deletes() == TableDefinition.Deletes.HARD;
    }

    private String query(List<Piece> pieces) {
        return pieces.stream().flatMap(this::parts).collect(Collectors.joining(" UNION ALL "));
    }

    private Stream<String> parts(Piece piece) {
        String columns = Sql.list(fields.all(), Field::sql);
        List<String> parts = new ArrayList<>();
        if (piece.stored()) {
            String rows = " FROM " + workspace.relation(fields, List.of(piece.file())) + " WHERE " + piece.holds();
            parts.add("SELECT " + columns + rows + among(upserts, piece, "NOT IN") + among(deletions, piece, "NOT IN"));
            if (deletions.countIn(piece.file()) > 0 && !removesRows()) {
                parts.add("SELECT " + deletedForm() + rows + among(deletions, piece, "IN"));
            }
        }
        if (upserts.countIn(piece.file()) > 0) {
            parts.add("SELECT " + columns + " FROM " + upserts.table() + " WHERE " + piece.holds());
        }
        return parts.stream();
    }

    private static String among(Edits edits, Piece piece, String operator) {
        return edits.countIn(piece.file()) == 0
                ? ""
                : " AND " + Fields.ROW + " " + operator + " (SELECT " + Fields.ROW + " FROM " + edits.table()
                        + " WHERE " + piece.holds() + ")";
    }

    private String deletedForm() {
        List<String> zeroed = Deletion.zeroed(batch.table());
        String source = Sql.list(
                fields.source(), field -> zeroed.contains(field.source()) ? "0::" + field.duckType() : field.sql());
        String rescued = zeroed.isEmpty() ? Columns.RESCUED : Rescued.json(Rescued.without(Columns.RESCUED, zeroed));
        return source + ", true, " + Sql.time(batch.manifest().endedAt()) + ", "
                + batch.manifest().batch().number() + "::BIGINT, " + rescued;
    }
}
