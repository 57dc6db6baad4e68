package dev.tideline.core.run;

import dev.tideline.core.Problem;
import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.event.Abort;
import dev.tideline.core.event.Delivered;
import dev.tideline.core.event.Due;
import dev.tideline.core.event.Fired;
import dev.tideline.core.event.Pass;
import dev.tideline.core.event.TableEvent;
import dev.tideline.core.event.TablePlanned;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run's events have said of one table.
 *
 * @param aborted ids of the extracts that were told to stop
 */
public record TableState(@Nullable TablePlanned planned, PassState regular, PassState reload, Set<String> aborted) {
    static final TableState EMPTY = new TableState(null, PassState.EMPTY, PassState.EMPTY, Set.of());

    /**
     * @param due the first time of asking
     * @param deliveries the latest attempt at each destination
     */
    public record PassState(@Nullable Due due, @Nullable Fired fired, Map<String, Delivered> deliveries) {
        static final PassState EMPTY = new PassState(null, null, Map.of());

        public Delivered.@Nullable Outcome outcomeAt(String destination) {
            Delivered delivered = deliveries.get(destination);
            return delivered == null ? null : delivered.outcome();
        }

        public @Nullable Problem failure() {
            return fired == null ? null : fired.failure();
        }

        private PassState with(Due asked) {
            return due != null && due.at().isBefore(asked.at()) ? this : new PassState(asked, fired, deliveries);
        }

        private PassState with(Delivered delivered) {
            Map<String, Delivered> latest = new TreeMap<>(deliveries);
            latest.merge(
                    delivered.destination(), delivered, (one, other) -> one.attempt() >= other.attempt() ? one : other);
            return new PassState(due, fired, latest);
        }
    }

    public PassState pass(Pass pass) {
        return pass == Pass.REGULAR ? regular : reload;
    }

    /** The head of the table's log as of that pass. */
    public @Nullable BatchRef head(Pass pass) {
        Fired fired = pass(pass).fired();
        if (fired != null) {
            return fired.head();
        }
        return planned == null ? null : planned.head();
    }

    /** The extracts that have ended, in order. */
    public List<Fired> extracts() {
        return Stream.of(regular, reload)
                .flatMap(pass -> Stream.ofNullable(pass.fired()))
                .toList();
    }

    /** What each pass applied at a destination. */
    public List<Delivered.Applied> appliedAt(String destination) {
        return Stream.of(regular, reload)
                .flatMap(pass -> Stream.ofNullable(pass.outcomeAt(destination)))
                .filter(Delivered.Applied.class::isInstance)
                .map(Delivered.Applied.class::cast)
                .toList();
    }

    /** Why a destination calls for a full load, if one does. */
    public Optional<String> reloadReason() {
        for (Delivered delivered : regular.deliveries().values()) {
            if (delivered.outcome() instanceof Delivered.NeedsFull needs) {
                return Optional.of(delivered.destination() + ": " + needs.reason());
            }
            if (delivered.outcome() instanceof Delivered.Applied applied && applied.reloadReason() != null) {
                return Optional.of(delivered.destination() + ": " + applied.reloadReason());
            }
        }
        return Optional.empty();
    }

    /** Whether a full load is called for and not yet asked for. */
    public boolean awaitsReload() {
        return reload.due() == null && reloadReason().isPresent();
    }

    TableState with(TableEvent event) {
        if (event instanceof TablePlanned plan) {
            return new TableState(plan, regular, reload, aborted);
        }
        if (event instanceof Due due) {
            return change(due.pass(), pass -> pass.with(due));
        }
        if (event instanceof Fired fired) {
            return change(fired.pass(), pass -> new PassState(pass.due(), fired, pass.deliveries()));
        }
        if (event instanceof Delivered delivered) {
            return change(delivered.pass(), pass -> pass.with(delivered));
        }
        Set<String> extracts = new HashSet<>(aborted);
        extracts.add(((Abort) event).extract());
        return new TableState(planned, regular, reload, extracts);
    }

    private TableState change(Pass pass, UnaryOperator<PassState> change) {
        return pass == Pass.REGULAR
                ? new TableState(planned, change.apply(regular), reload, aborted)
                : new TableState(planned, regular, change.apply(reload), aborted);
    }
}
