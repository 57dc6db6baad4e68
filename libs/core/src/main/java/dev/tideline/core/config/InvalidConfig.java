package dev.tideline.core.config;

import java.util.List;
import java.util.stream.Collectors;

/** Every mistake in a configuration file. The message has one line for each, and never quotes a secret. */
public final class InvalidConfig extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Mistake> mistakes;

    /** @param line from 1, or 0 if the mistake concerns the whole file */
    public record Mistake(int line, String message) {
        String in(String file) {
            return file + (line > 0 ? ":" + line : "") + ": " + message;
        }
    }

    InvalidConfig(String file, List<Mistake> mistakes) {
        super(mistakes.stream().map(mistake -> mistake.in(file)).collect(Collectors.joining("\n")));
        this.mistakes = List.copyOf(mistakes);
    }

    /** In the order of the file. */
    public List<Mistake> mistakes() {
        return mistakes;
    }
}
