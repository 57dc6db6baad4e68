package dev.tideline.storage.pool;

import static dev.tideline.storage.StoreAssertions.assertFails;
import static dev.tideline.storage.StoreAssertions.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.core.ErrorCode;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConnectionPoolTest {
    private final AtomicInteger made = new AtomicInteger();
    private final Set<Wire> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong nanos = new AtomicLong();

    private final class Wire implements AutoCloseable {
        final CountDownLatch closed = new CountDownLatch(1);

        Wire() {
            made.incrementAndGet();
            open.add(this);
        }

        @Override
        public void close() {
            open.remove(this);
            closed.countDown();
        }
    }

    @Test
    void manyThreadsShareAFewConnectionsWithoutAskingEachTime() {
        AtomicInteger asked = new AtomicInteger();
        try (var pool = pool((held, wanted) -> {
            asked.incrementAndGet();
            return Math.min(wanted, 3);
        })) {
            race(10, racer -> {
                IntStream.range(0, 500).forEach(round -> pool.borrow().close());
                return racer;
            });
        }
        assertThat(made).hasValueBetween(1, 3);
        assertThat(asked).hasValueLessThan(200);
        assertThat(open).isEmpty();
    }

    @Test
    void closesAnIdleConnectionAndThenGivesItsPlaceBack() throws InterruptedException {
        BlockingQueue<Integer> reports = new LinkedBlockingQueue<>();
        try (var pool = pool((held, wanted) -> {
            reports.add(held);
            return wanted;
        })) {
            pool.borrow().close();
            reports.clear();
            nanos.addAndGet(Quota.TERM.minusSeconds(1).toNanos());
            while (reports.take() > 0) {
                assertThat(made).hasValue(1);
            }
            assertThat(open).isEmpty();
        }
    }

    @Test
    void aSmallerGrantClosesIdleConnectionsButLetsBusyOnesFinish() throws InterruptedException {
        AtomicInteger limit = new AtomicInteger(2);
        try (var pool = pool((held, wanted) -> Math.min(wanted, limit.get()))) {
            var busy = pool.borrow();
            var resting = pool.borrow();
            resting.close();
            limit.set(0);
            resting.connection().closed.await();
            assertThat(open).containsExactly(busy.connection());
            busy.close();
            assertThat(open).isEmpty();
        }
    }

    @Test
    void aGrantThatCannotBeRenewedEndsEveryConnection() throws InterruptedException {
        AtomicBoolean down = new AtomicBoolean();
        CountDownLatch refused = new CountDownLatch(1);
        try (var pool = pool((held, wanted) -> {
            if (down.get()) {
                refused.countDown();
                throw new IllegalStateException("database down");
            }
            return wanted;
        })) {
            var busy = pool.borrow();
            down.set(true);
            refused.await();
            nanos.addAndGet(Quota.TERM.toNanos());
            busy.connection().closed.await();
            busy.close();
            assertFails(pool::borrow, ErrorCode.INTERNAL_ERROR, "database down");

            down.set(false);
            assertThat(pool.borrow().connection()).isNotSameAs(busy.connection());
        }
    }

    @Test
    void aFailedOrDiscardedConnectionFreesItsPlace() {
        AtomicBoolean refusing = new AtomicBoolean(true);
        try (var pool = new ConnectionPool<>(Quota.of(1), () -> {
            if (refusing.getAndSet(false)) {
                throw new IllegalStateException("refused");
            }
            return new Wire();
        })) {
            assertThatThrownBy(pool::borrow).hasMessage("refused");
            try (var broken = pool.borrow()) {
                broken.discard();
            }
            Wire fresh = pool.borrow().connection();
            assertThat(open).containsExactly(fresh);
        }
    }

    private ConnectionPool<Wire> pool(Quota quota) {
        return new ConnectionPool<>(quota, Wire::new, nanos::get);
    }
}
