package dev.tideline.cli;

import dev.tideline.cli.output.Terminal;
import java.io.StringWriter;
import java.util.Map;

/** What a call of the command printed, and its exit status. */
record Outcome(int status, String out, String err) {
    static Outcome of(String... arguments) {
        return of(false, Map.of(), arguments);
    }

    static Outcome of(boolean screen, Map<String, String> environment, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Tideline.execute(new Terminal(out, err, screen), environment, arguments);
        return new Outcome(status, out.toString(), err.toString());
    }
}
