package dev.tideline.cli.output;

import dev.tideline.core.config.Secret;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Help.Ansi;

/** Results go to standard output and everything else to standard error. On a screen, a frame is redrawn in place. */
public final class Terminal {
    /** A line that wrapped would upset the count of lines to erase. */
    private static final String NO_WRAP = "\033[?7l";

    private static final String WRAP = "\033[?7h";

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean screen;
    private int frameHeight;

    public Terminal(Writer out, Writer err, boolean screen) {
        this.out = new PrintWriter(out, true);
        this.err = new PrintWriter(err, true);
        this.screen = screen;
    }

    public static Terminal system() {
        return new Terminal(
                new PrintWriter(System.out, false, StandardCharsets.UTF_8),
                new PrintWriter(System.err, false, StandardCharsets.UTF_8),
                Ansi.AUTO.enabled() && !"dumb".equals(System.getenv("TERM")));
    }

    public PrintWriter out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    public boolean isScreen() {
        return screen;
    }

    public synchronized void print(List<Line> lines) {
        erase();
        lines.forEach(line -> out.println(screen ? line.coloured() : line.text()));
    }

    public void print(String line) {
        print(List.of(Line.plain(line)));
    }

    /** A whole JSON, CSV, HTML, SQL or YAML text. It stays exactly as it is unless it goes to a screen. */
    public synchronized void document(String text) {
        erase();
        if (screen) {
            text.lines().map(Text::safe).forEach(out::println);
        } else {
            out.print(text.endsWith("\n") ? text : text + "\n");
            out.flush();
        }
    }

    /** What is going on, for a person. */
    public synchronized void note(String text) {
        erase();
        text.lines().map(Text::safe).forEach(err::println);
    }

    public void error(String text) {
        note(Secret.redact(text));
    }

    /** Shows the lines in place of the last frame, until anything else is printed. */
    synchronized void frame(List<Line> lines) {
        String drawn = lines.stream().map(line -> line.coloured() + "\n").collect(Collectors.joining());
        out.print(eraser() + NO_WRAP + drawn + WRAP);
        out.flush();
        frameHeight = lines.size();
    }

    private void erase() {
        out.print(eraser());
        out.flush();
        frameHeight = 0;
    }

    private String eraser() {
        return frameHeight == 0 ? "" : "\r\033[" + frameHeight + "A\033[J";
    }
}
