package dev.tideline.delivery.delta;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;

/** Works on several of a table's files at once. */
final class Workers implements AutoCloseable {
    private static final int THREADS = 4;

    /** For the whole process, since each Parquet writer keeps a row group in DuckDB's one memory. */
    private static final Semaphore WRITERS =
            new Semaphore(Math.min(THREADS, Runtime.getRuntime().availableProcessors()));

    private final ExecutorService pool = Executors.newFixedThreadPool(THREADS, task -> {
        Thread thread = new Thread(task, "delta");
        thread.setDaemon(true);
        return thread;
    });

    /** Returns or throws only when nothing runs any more. After a failure no further item is started. */
    <T, R> List<R> map(List<T> items, Function<T, R> work) {
        if (items.size() < 2) {
            return items.stream().map(work).toList();
        }
        AtomicReference<RuntimeException> failure = new AtomicReference<>();
        List<CompletableFuture<Optional<R>>> started = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> attempt(() -> work.apply(item), failure), pool))
                .toList();
        List<R> results = started.stream()
                .map(CompletableFuture::join)
                .flatMap(Optional::stream)
                .toList();
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
        return results;
    }

    <R> R inTurn(Supplier<R> parquetWriter) {
        WRITERS.acquireUninterruptibly();
        try {
            return parquetWriter.get();
        } finally {
            WRITERS.release();
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    private static <R> Optional<R> attempt(Supplier<R> work, AtomicReference<RuntimeException> failure) {
        try {
            return failure.get() == null ? Optional.of(work.get()) : Optional.empty();
        } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
            return Optional.empty();
        }
    }
}
