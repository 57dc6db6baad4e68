package dev.tideline.planner.catalog;

import dev.tideline.core.api.TableView;
import dev.tideline.core.config.Config;
import dev.tideline.core.config.TableDefinition;
import dev.tideline.core.event.Fired;
import dev.tideline.core.event.TablePlanned;
import dev.tideline.core.run.RunProgress;
import dev.tideline.core.run.TableProgress;
import dev.tideline.runtime.Database;
import dev.tideline.runtime.events.Journal;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The tables that Tideline copies, and how each last fared. */
@ApplicationScoped
@Transactional
public class Catalog implements PanacheRepository<Lookup> {
    private final Database database;
    private final Config config;

    Catalog(Database database, Config config) {
        this.database = database;
        this.config = config;
    }

    /** Comes before the schedule and the API, so that no run sees the last file's tables. */
    void applyFile(@Observes @Priority(50) StartupEvent start) {
        database.lock("catalog");
        Map<String, Lookup> stored = byName(listAll());
        for (TableDefinition wanted : config.tables()) {
            Lookup row = stored.remove(wanted.name());
            if (row == null) {
                persist(new Lookup(wanted));
            } else {
                row.apply(wanted);
            }
        }
        stored.values().stream().filter(row -> row.applied != null).forEach(this::delete);
    }

    public List<CatalogEntry> entries() {
        return list("ORDER BY id").stream().map(Lookup::toEntry).toList();
    }

    public List<TableView> views() {
        return list("ORDER BY id").stream().map(Lookup::toView).toList();
    }

    /** Returns whether there is such a table. */
    public boolean setPaused(String table, boolean paused) {
        return update("paused = ?1 WHERE definition.name = ?2", paused, table) > 0;
    }

    public void recordPlan(List<TablePlanned> plan) {
        Map<String, TablePlanned> extracts = plan.stream()
                .filter(table -> table.action() == TablePlanned.Action.EXTRACT)
                .collect(Collectors.toMap(TablePlanned::table, table -> table));
        Map<String, Lookup> rows = lockRows(extracts.keySet());
        extracts.forEach((name, planned) -> Objects.requireNonNull(rows.get(name))
                .plan(planned, config.source(planned.definition().source()).canExtractAgain()));
        flush();
    }

    public void recordProgress(Journal.Update update, Instant now) {
        RunProgress run = update.after();
        Map<String, Outcome> before = Outcome.of(update.before());
        Map<String, Outcome> changed = Outcome.of(run);
        changed.entrySet().removeIf(outcome -> outcome.getValue().equals(before.get(outcome.getKey())));
        List<Fired> extracts = update.fresh().stream()
                .filter(Fired.class::isInstance)
                .map(Fired.class::cast)
                .toList();

        Set<String> names = new HashSet<>(changed.keySet());
        extracts.forEach(fired -> names.add(fired.table()));
        Map<String, Lookup> rows = lockRows(names);
        extracts.forEach(fired -> Optional.ofNullable(rows.get(fired.table())).ifPresent(row -> row.landed(fired)));
        for (TableProgress table : run.tables()) {
            Outcome outcome = changed.get(table.name());
            Lookup row = rows.get(table.name());
            if (outcome != null && row != null) {
                row.progressed(table, outcome, now);
            }
        }
        flush();
    }

    private Map<String, Lookup> lockRows(Set<String> names) {
        if (names.isEmpty()) {
            return Map.of();
        }
        getEntityManager().clear(); // Rows read earlier in this transaction were not locked.
        return byName(find("definition.name IN ?1 ORDER BY id", names)
                .withLock(LockModeType.PESSIMISTIC_WRITE)
                .list());
    }

    private static Map<String, Lookup> byName(List<Lookup> rows) {
        return rows.stream().collect(Collectors.toMap(Lookup::name, row -> row));
    }
}
