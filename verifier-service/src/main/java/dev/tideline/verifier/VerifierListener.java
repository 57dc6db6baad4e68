package dev.tideline.verifier;

import dev.tideline.core.Service;
import dev.tideline.runtime.Settings;
import dev.tideline.runtime.events.Journal;
import dev.tideline.runtime.events.RunListener;
import dev.tideline.storage.Landing;
import dev.tideline.storage.ObjectStores;
import dev.tideline.verifier.judge.Judge;
import dev.tideline.verifier.judge.Silences;
import dev.tideline.verifier.report.Reports;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.stream.Collectors;

/** Has a run judged as soon as its last outcome is in, and otherwise at its deadline. */
@Singleton
class VerifierListener implements RunListener {
    private final Reports reports;
    private final Silences silences;
    private final Judge judge;

    VerifierListener(Reports reports, Silences silences, Judge judge) {
        this.reports = reports;
        this.silences = silences;
        this.judge = judge;
    }

    @Produces
    @Singleton
    static Landing landing(Settings settings) {
        return new Landing(ObjectStores.open(settings.landing()));
    }

    @Override
    public void heard(Journal.Update update) {
        String run = update.after().state().run();
        if (reports.has(run)) {
            return;
        }
        Set<Service> owing = update.after().owing();
        Set<Service> spoke =
                update.fresh().stream().map(event -> event.topic().publisher()).collect(Collectors.toSet());
        silences.update(run, owing, spoke);
        if (owing.isEmpty() || update.after().state().cancelled()) {
            judge.judgeNow(run);
        } else if (update.before().state().lastHeard().isEmpty()) {
            judge.judgeAtDeadline(run);
        }
    }
}
