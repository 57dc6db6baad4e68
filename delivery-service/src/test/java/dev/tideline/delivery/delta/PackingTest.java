package dev.tideline.delivery.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PackingTest {
    private static final Path FILE = Path.of("file");

    private final Packing packing = new Packing(100);

    @Test
    void anOversizedFileIsCutIntoRunsThatCoverEveryRow() {
        assertThat(packing.cut(FILE, 199)).hasSize(1);
        assertThat(packing.cut(FILE, 350))
                .extracting(Piece::first, Piece::end)
                .containsExactly(tuple(0L, 116L), tuple(116L, 233L), tuple(233L, Long.MAX_VALUE));
    }

    @Test
    void smallPiecesShareAFileUpToItsCapacityAndLargeOnesStayAlone() {
        List<Piece> pieces = LongStream.of(40, 90, 45, 20, 30)
                .mapToObj(rows -> Piece.newRows(FILE, rows))
                .toList();

        assertThat(packing.pack(pieces).stream()
                        .map(file -> file.stream().map(Piece::rows).toList()))
                .containsExactly(List.of(40L, 45L), List.of(90L), List.of(20L, 30L));
    }
}
