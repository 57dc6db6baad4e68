package dev.tideline.planner.catalog;

import dev.tideline.core.Json;
import dev.tideline.core.api.TableView;
import dev.tideline.core.batch.BatchRef;
import dev.tideline.core.config.TableDefinition;
import dev.tideline.core.event.Fired;
import dev.tideline.core.event.Pass;
import dev.tideline.core.event.TablePlanned;
import dev.tideline.core.run.DeliveryStatus;
import dev.tideline.core.run.TableProgress;
import dev.tideline.core.run.TableStatus;
import jakarta.persistence.Column;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.Duration;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** A row of the catalog. Only the columns that change are written, so an edit made during a run is kept. */
@Entity
@DynamicUpdate
public class Lookup {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @Column(name = "bi_connector_id")
    @Nullable
    Long id;

    @Embedded
    DefinitionColumns definition;

    @Nullable
    String applied;

    boolean paused;
    boolean reloadPending;
    boolean extractOwed;
    boolean deleteHeld;

    @Nullable
    Instant startedOn;

    @Nullable
    Instant endedOn;

    @Enumerated(EnumType.STRING)
    @Nullable
    TableStatus status;

    @Nullable
    String errorDesc;

    @Nullable
    String lastRun;

    @Nullable
    Instant lastRunAt;

    @Nullable
    String head;

    @Nullable
    String headWatermark;

    @Nullable
    String highWatermark;

    @Nullable
    Long expectedMillis;

    protected Lookup() {}

    Lookup(TableDefinition table) {
        definition = DefinitionColumns.of(table);
        applied = Json.write(table);
    }

    String name() {
        return definition.name();
    }

    void apply(TableDefinition wanted) {
        TableDefinition current = definition.toDefinition();
        TableDefinition lastApplied = applied == null ? current : Json.read(applied, TableDefinition.class);
        if (!lastApplied.equals(wanted)) {
            TableDefinition merged = Definitions.merge(current, lastApplied, wanted);
            extractOwed |= !Definitions.selectTheSame(current, merged);
            definition = DefinitionColumns.of(merged);
            applied = Json.write(wanted);
        }
    }

    void plan(TablePlanned planned, boolean canExtractAgain) {
        boolean joins = status == TableStatus.QUEUED || status == TableStatus.EXTRACTING;
        if (!joins) {
            startedOn = planned.at();
        }
        extractOwed = true;
        reloadPending |= canExtractAgain && planned.instruction().reloads();
        show(planned, TableStatus.QUEUED, null, null);
    }

    void landed(Fired fired) {
        if (fired.head() != null) {
            head = fired.head().toString();
        }
        if (fired.landed().batches() > 0) {
            headWatermark = fired.landed().highWatermark();
        }
        if (fired.failure() == null) {
            extractOwed = false;
            expectedMillis = fired.took().toMillis();
        }
        reloadPending &= !fired.landed().full();
    }

    void progressed(TableProgress table, Outcome outcome, Instant now) {
        reloadPending |= table.state().reloadReason().isPresent() && table.deliveringPass() == Pass.REGULAR;
        if (lastRunAt != null && table.planned().at().isBefore(lastRunAt)) {
            return; // A later run speaks for the table.
        }
        if (table.any(DeliveryStatus.HELD) || outcome.status() == TableStatus.DELIVERED) {
            deleteHeld = table.any(DeliveryStatus.HELD);
        }
        boolean allHoldTheHead = outcome.status() == TableStatus.DELIVERED
                && !table.any(DeliveryStatus.PAUSED)
                && String.valueOf(table.head()).equals(head);
        if (allHoldTheHead) {
            highWatermark = headWatermark;
        }
        if (table.isDue() || outcome.status() != status) {
            show(
                    table.planned(),
                    outcome.status(),
                    outcome.error(),
                    outcome.status().isSettled() ? now : null);
        }
    }

    CatalogEntry toEntry() {
        return new CatalogEntry(
                definition.toDefinition(),
                paused,
                reloadPending,
                extractOwed,
                deleteHeld,
                status,
                startedOn,
                head == null ? null : BatchRef.parse(head).orElse(null),
                expectedMillis == null ? null : Duration.ofMillis(expectedMillis));
    }

    TableView toView() {
        return new TableView(
                definition.toDefinition(), paused, status, errorDesc, lastRun, startedOn, endedOn, highWatermark);
    }

    private void show(TablePlanned planned, TableStatus newStatus, @Nullable String error, @Nullable Instant ended) {
        lastRun = planned.run();
        lastRunAt = planned.at();
        status = newStatus;
        errorDesc = error;
        endedOn = ended;
    }
}
