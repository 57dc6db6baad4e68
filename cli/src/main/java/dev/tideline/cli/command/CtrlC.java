package dev.tideline.cli.command;

import dev.tideline.simulator.FusionSimulator;

final class CtrlC {
    private CtrlC() {}

    /** The simulator keeps temporary files. */
    static void closes(FusionSimulator fusion) {
        Runtime.getRuntime().addShutdownHook(new Thread(fusion::close, "simulator-shutdown"));
    }
}
