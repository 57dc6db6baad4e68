package dev.tideline.cli.output;

/** A line for a person. Whatever text it is made of, only its tone reaches the terminal as a control sequence. */
public record Line(String text, Tone tone) {
    public static final Line BLANK = plain("");

    public enum Tone {
        PLAIN("0"),
        HEADING("1"),
        GOOD("1;32"),
        WARNING("1;33"),
        BAD("1;31");

        private final String code;

        Tone(String code) {
            this.code = code;
        }
    }

    public Line {
        text = Text.safe(text).stripTrailing();
    }

    public static Line plain(String text) {
        return new Line(text, Tone.PLAIN);
    }

    String coloured() {
        return tone == Tone.PLAIN ? text : "\033[" + tone.code + "m" + text + "\033[0m";
    }
}
