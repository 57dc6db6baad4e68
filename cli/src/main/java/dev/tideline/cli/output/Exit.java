package dev.tideline.cli.output;

import dev.tideline.core.api.Report;

/** Ends the command with a message and an exit status. */
public final class Exit extends RuntimeException {
    public static final int OK = 0;
    public static final int PROBLEM = 1;
    public static final int WRONG_CALL = 2;

    private static final long serialVersionUID = 1L;

    private final int status;

    private Exit(int status, String message) {
        super(message);
        this.status = status;
    }

    public static Exit problem(String message) {
        return new Exit(PROBLEM, message);
    }

    public static Exit wrongCall(String message) {
        return new Exit(WRONG_CALL, message);
    }

    public static int of(Report report) {
        return report.status() == Report.Status.COMPLETE ? OK : PROBLEM;
    }

    public int status() {
        return status;
    }
}
