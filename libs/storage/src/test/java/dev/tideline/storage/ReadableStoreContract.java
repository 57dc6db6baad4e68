package dev.tideline.storage;

import static dev.tideline.storage.StoreAssertions.assertFails;
import static dev.tideline.storage.StoreAssertions.bytes;
import static dev.tideline.storage.StoreAssertions.contentOf;
import static dev.tideline.storage.StoreAssertions.keys;
import static dev.tideline.storage.StoreAssertions.noise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.core.ErrorCode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store does. */
public abstract class ReadableStoreContract {
    /** The store under test, empty at the start of each test. */
    protected abstract ReadableStore store();

    protected abstract void given(String key, byte[] content) throws IOException;

    @Test
    void listsEveryDepthUnderAPrefixInKeyOrder() throws IOException {
        for (String key : List.of("b", "a/y/z", "ab", "a/x", "a.json")) {
            given(key, bytes(key));
        }
        assertThat(keys(store(), "")).containsExactly("a.json", "a/x", "a/y/z", "ab", "b");
        assertThat(keys(store(), "a")).containsExactly("a.json", "a/x", "a/y/z", "ab");
        assertThat(keys(store(), "a/")).containsExactly("a/x", "a/y/z");
        assertThat(keys(store(), "b/")).isEmpty();
        assertThat(store().list("a/y")).singleElement().satisfies(object -> {
            assertThat(object.size()).isEqualTo(5);
            assertThat(object.modified()).isAfter(Instant.now().minus(Duration.ofHours(1)));
        });
    }

    @Test
    void anAbsentObjectIsNoError() throws IOException {
        given("folder/file", bytes("x"));
        assertThat(store().open("missing")).isEmpty();
        assertThat(store().read("missing/too")).isEmpty();
        assertThat(store().read("folder")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4 << 20, (8 << 20) + 1})
    void givesBackTheSameBytes(int size) throws IOException {
        given("file", noise(size));
        assertThat(Arrays.mismatch(contentOf(store(), "file"), noise(size))).isEqualTo(-1);
        assertThat(Arrays.mismatch(store().read("file").orElseThrow().value(), noise(size)))
                .isEqualTo(-1);
    }

    @Test
    void aKeyMayHoldCharactersThatUrlsReserve() throws IOException {
        String key = "a b/50%25 #1 + x?y=1&z.zip";
        given(key, bytes("odd"));
        assertThat(keys(store(), "a b/50%")).containsExactly(key);
        assertThat(contentOf(store(), key)).asString().isEqualTo("odd");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../out", "a/../../out", "/absolute", "a//b", "./a", "a\\b", "a\nb"})
    void noKeyLeavesTheRoot(String key) {
        assertFails(() -> store().open(key), ErrorCode.BAD_TABLE, "cannot name a stored file");
        assertFails(() -> keys(store(), key), ErrorCode.BAD_TABLE, "cannot name a stored file");
    }
}
