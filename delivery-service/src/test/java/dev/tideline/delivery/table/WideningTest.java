package dev.tideline.delivery.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.config.ColumnType;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WideningTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(18,2) | decimal(18,4) | decimal(20,4)
            decimal(18,0) | bigint        | bigint
            decimal(19,0) | bigint        | decimal(19,0)
            decimal(9,2)  | bigint        | decimal(21,2)
            bigint        | number        | number
            decimal(18,2) | number        | number
            date          | timestamp     | timestamp
            decimal(38,0) | number        |
            decimal(38,0) | decimal(2,1)  |
            bigint        | text          |
            bigint        | date          |
            """)
    void findsTheNarrowestTypeThatHoldsBoth(String one, String other, String common) {
        Optional<ColumnType> expected = Optional.ofNullable(common).map(ColumnType::parse);
        assertThat(Widening.common(ColumnType.parse(one), ColumnType.parse(other)))
                .isEqualTo(expected);
        assertThat(Widening.common(ColumnType.parse(other), ColumnType.parse(one)))
                .isEqualTo(expected);
    }
}
