package dev.tideline.planner.runs;

import dev.tideline.core.api.RunRequest;
import dev.tideline.core.config.Config;
import dev.tideline.runtime.Loop;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.ScheduledExecution;
import io.quarkus.scheduler.Scheduler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.temporal.ChronoUnit;

/** Starts a run at each time of the file's {@code schedule}. Every replica fires; the shared key makes that one run. */
@Singleton
class ScheduledTrigger {
    private final RunControl control;

    ScheduledTrigger(RunControl control) {
        this.control = control;
    }

    void register(@Observes StartupEvent start, Scheduler scheduler, Config config) {
        Config.Schedule schedule = config.schedule();
        if (schedule != null) {
            scheduler
                    .newJob("schedule")
                    .setCron(schedule.cron())
                    .setTimeZone(schedule.zone().getId())
                    .setTask(this::trigger)
                    .schedule();
        }
    }

    private void trigger(ScheduledExecution execution) {
        RunRequest request = RunRequest.whatIsDue(
                "schedule " + execution.getScheduledFireTime().truncatedTo(ChronoUnit.MINUTES));
        try {
            Loop.insist("The scheduled trigger", () -> control.start(request, "schedule"));
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }
}
