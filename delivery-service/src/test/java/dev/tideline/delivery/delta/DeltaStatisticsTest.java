package dev.tideline.delivery.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.batch.Manifest.Kind;
import dev.tideline.testing.KernelTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaStatisticsTest extends LakeTest {
    @Test
    void dataSkippingFindsEveryValueOfEveryType() {
        for (List<Object> row : EveryType.ROWS.subList(0, 4)) {
            apply(EveryType.in(next(Kind.CHANGES), List.of(row)));
        }
        assertThat(files()).hasSize(4);
        assertEachIsFound(EveryType.ROWS.subList(0, 4));
        for (String column : List.of("whole", "exact", "tiny", "rate", "day", "time")) {
            Object value = EveryType.ROWS.get(3).get(EveryType.COLUMNS.indexOf(column));
            assertThat(lake.kernel(table).filesThatCanHold(column, value))
                    .as(column)
                    .hasSize(1);
        }

        apply(EveryType.in(next(Kind.CHANGES), EveryType.ROWS));

        assertThat(files()).hasSize(1);
        assertEachIsFound(EveryType.ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"name", "whole", "exact", "tiny", "rate", "day", "time"})
    void aMergeFindsEveryKeyOfEveryType(String key) {
        for (List<Object> row : EveryType.ROWS) {
            assertThat(apply(EveryType.in(next(Kind.CHANGES), List.of(row)).key(key))
                            .inserted())
                    .isEqualTo(1);
            assertThat(apply(EveryType.in(next(Kind.CHANGES), List.of(row)).key(key))
                            .unchanged())
                    .isEqualTo(1);
        }
    }

    @Test
    void aKeyHasStatisticsHoweverLongItIsAndWhereverItStands() {
        String header =
                IntStream.range(0, 40).mapToObj(column -> "c" + column + ",").collect(Collectors.joining()) + "name";
        for (String letter : List.of("д", "я")) {
            apply(next(Kind.CHANGES)
                    .csv(header, ",".repeat(40) + letter.repeat(700))
                    .key("name"));
        }

        assertThat(files()).hasSize(2);
        assertThat(lake.kernel(table).filesThatCanHold("name", "я".repeat(700))).hasSize(1);
    }

    @Test
    void cutTextStillBoundsTheWhole() {
        assertThat(TextBounds.lower("😀😀😀", 2)).isEqualTo("😀😀");
        assertThat(TextBounds.upper("ab", 2)).contains("ab");
        assertThat(TextBounds.upper("abc", 2)).contains("ac");
        assertThat(TextBounds.upper("a\uD7FFc", 2)).contains("a\uE000");
        assertThat(TextBounds.upper("a\uDBFF\uDFFFc", 2)).contains("b");
        assertThat(TextBounds.upper("\uDBFF\uDFFF".repeat(3), 2)).isEmpty();
    }

    private void assertEachIsFound(List<List<Object>> rows) {
        KernelTable kernel = lake.kernel(table);
        for (List<Object> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                assertThat(kernel.rowsWith(EveryType.COLUMNS.get(column), row.get(column)))
                        .as("%s of row %s", EveryType.COLUMNS.get(column), row.get(0))
                        .extracting(found -> found.get("id"))
                        .containsExactly(row.get(0));
            }
        }
    }
}
