package dev.tideline.core.run;

import dev.tideline.core.Service;
import dev.tideline.core.config.Group;
import dev.tideline.core.event.GroupAt;
import dev.tideline.core.event.RunPlanned;
import dev.tideline.core.event.TablePlanned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where each table of a run stands. The planner fires by it, delivery applies by it and the verifier judges by it.
 *
 * @param tables in dependency order
 */
public record RunProgress(RunState state, List<TableProgress> tables) {

    public static RunProgress of(RunState state) {
        // Until the plan is whole, a table's dependencies may be among the missing.
        Gate start = state.hasWholePlan() ? Gate.OPEN : Gate.WAITING;
        Map<GroupAt, Gate> gates = new HashMap<>();
        List<TableProgress> tables = new ArrayList<>();
        for (TablePlanned planned : inDependencyOrder(state)) {
            Group group = planned.group();
            TableProgress table = new TableProgress(
                    planned,
                    state.table(planned.table()),
                    state.pausedDestinations(),
                    destination -> start.and(gateBefore(group, destination, gates)));
            table.deliveries()
                    .forEach((destination, delivery) -> gates.merge(
                            new GroupAt(group.name(), destination),
                            table.gateAt(destination, delivery).under(group),
                            Gate::and));
            tables.add(table);
        }
        return new RunProgress(state, List.copyOf(tables));
    }

    /** Whether every outcome is in. */
    public boolean isSettled() {
        return owing().isEmpty();
    }

    /** The services that the run is waiting for. */
    public Set<Service> owing() {
        Set<Service> services = EnumSet.noneOf(Service.class);
        if (!state.hasWholePlan()) {
            services.add(Service.PLANNER);
        }
        for (TableProgress table : tables) {
            if (table.status() == TableStatus.QUEUED) {
                services.add(Service.PLANNER);
            } else if (table.status() == TableStatus.EXTRACTING) {
                services.add(Service.EXTRACTOR);
            } else if (table.any(DeliveryStatus.DELIVERING)) {
                services.add(Service.DELIVERY);
            }
        }
        if (!announcementsDue().isEmpty()) {
            services.add(Service.DELIVERY);
        }
        return services;
    }

    /** The groups that are complete at a destination with a webhook, and not yet announced. */
    public List<GroupAt> announcementsDue() {
        RunPlanned plan = state.plan();
        if (plan == null || !state.hasWholePlan()) {
            return List.of();
        }
        return plan.webhooks().stream()
                .filter(subject -> !state.announced().containsKey(subject) && isComplete(subject))
                .toList();
    }

    public List<TableProgress> tablesOf(GroupAt subject) {
        return tables.stream()
                .filter(table -> table.planned().group().name().equals(subject.group()))
                .filter(table -> table.deliveries().containsKey(subject.destination()))
                .toList();
    }

    /** How many due tables meet a condition. */
    public int count(Predicate<TableProgress> condition) {
        return (int)
                tables.stream().filter(TableProgress::isDue).filter(condition).count();
    }

    private boolean isComplete(GroupAt subject) {
        List<TableProgress> members = tablesOf(subject);
        return members.stream().anyMatch(TableProgress::isDue)
                && members.stream().allMatch(table -> table.isCompleteAt(subject.destination()));
    }

    private static Gate gateBefore(Group group, String destination, Map<GroupAt, Gate> gates) {
        Gate gate = Gate.OPEN;
        for (String dependency : group.after()) {
            gate = gate.and(gates.getOrDefault(new GroupAt(dependency, destination), Gate.OPEN));
        }
        return gate.under(group);
    }

    private static List<TablePlanned> inDependencyOrder(RunState state) {
        return state.tables().values().stream()
                .flatMap(table -> Stream.ofNullable(table.planned()))
                .sorted(Comparator.comparingInt(planned -> planned.group().level()))
                .toList();
    }
}
