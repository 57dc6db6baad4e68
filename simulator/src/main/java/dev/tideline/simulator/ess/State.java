package dev.tideline.simulator.ess;

/** The states that a simulated request passes through. COMPLETED is not the end. */
public enum State {
    WAIT,
    BLOCKED,
    READY,
    RUNNING,
    COMPLETED,
    CANCELLING,
    SUCCEEDED,
    WARNING,
    ERROR,
    CANCELLED;

    public boolean isFinal() {
        return this == SUCCEEDED || this == WARNING || this == ERROR || this == CANCELLED;
    }
}
