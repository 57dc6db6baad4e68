package dev.tideline.delivery.connections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.delivery.connections.Shares.Claim;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharesTest {
    @Test
    void aPoolAloneGetsWhatItWantsUpToTheLimit() {
        assertThat(Shares.grant("a", List.of(new Claim("a", 0, 3)), 8)).isEqualTo(3);
        assertThat(Shares.grant("a", List.of(new Claim("a", 3, 30)), 8)).isEqualTo(8);
    }

    @Test
    void aNewcomerGetsOnlyWhatTheHolderHasLetGo() {
        List<Claim> before = List.of(new Claim("b", 0, 30), new Claim("a", 8, 30));
        assertThat(Shares.grant("b", before, 8)).isZero();
        assertThat(Shares.grant("a", before, 8)).isEqualTo(4);
        assertThat(Shares.grant("b", List.of(new Claim("b", 0, 30), new Claim("a", 5, 30)), 8))
                .isEqualTo(3);
    }

    @Test
    void whatOnePoolDoesNotWantGoesToAnother() {
        assertThat(Shares.grant("a", List.of(new Claim("a", 4, 30), new Claim("b", 1, 1)), 8))
                .isEqualTo(7);
    }

    @Test
    void aLoweredLimitGrantsNothingUntilOthersAreBelowIt() {
        assertThat(Shares.grant("b", List.of(new Claim("b", 0, 5), new Claim("a", 8, 8)), 2))
                .isZero();
    }
}
