package dev.tideline.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

public final class StoreAssertions {
    private StoreAssertions() {}

    public static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    public static byte[] noise(int size) {
        byte[] noise = new byte[size];
        new Random(size).nextBytes(noise);
        return noise;
    }

    public static byte[] contentOf(ReadableStore store, String key) throws IOException {
        try (InputStream content = store.open(key).orElseThrow()) {
            return content.readAllBytes();
        }
    }

    public static List<String> keys(ReadableStore store, String prefix) {
        return store.list(prefix).map(StoredObject::key).toList();
    }

    public static void assertFails(ThrowingCallable call, ErrorCode code, String words) {
        assertThatThrownBy(call)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(code));
    }

    /** Runs the task on that many threads at once, giving each its number. */
    public static <T> List<T> race(int threads, Function<Integer, T> task) {
        return IntStream.range(0, threads)
                .mapToObj(number ->
                        CompletableFuture.supplyAsync(() -> task.apply(number), work -> new Thread(work).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    /** Adds one to the number under the key, by compare-and-swap. */
    public static void increment(ObjectStore store, String key) {
        Optional<String> written = Optional.empty();
        while (written.isEmpty()) {
            Optional<Versioned<byte[]>> seen = store.read(key);
            int count = seen.map(found -> Integer.parseInt(new String(found.value(), StandardCharsets.UTF_8)))
                    .orElse(0);
            written = store.swap(
                    key,
                    bytes(String.valueOf(count + 1)),
                    seen.map(Versioned::version).orElse(null));
        }
    }
}
