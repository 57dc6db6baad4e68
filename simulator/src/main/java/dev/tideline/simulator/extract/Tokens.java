package dev.tideline.simulator.extract;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cursor over the words of a small language. Every mistake is an {@link IllegalArgumentException}. */
public final class Tokens {
    private final List<String> tokens = new ArrayList<>();
    private int position;

    public Tokens(String text, Pattern token) {
        Matcher matcher = token.matcher(text);
        int at = 0;
        while (at < text.length()) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else if (matcher.region(at, text.length()).lookingAt()) {
                tokens.add(matcher.group());
                at = matcher.end();
            } else {
                throw new IllegalArgumentException("Syntax error near " + text.substring(at));
            }
        }
    }

    public String next() {
        if (position == tokens.size()) {
            throw new IllegalArgumentException("Syntax error: unexpected end");
        }
        return tokens.get(position++);
    }

    public boolean accept(String word) {
        boolean found = position < tokens.size() && tokens.get(position).equalsIgnoreCase(word);
        position += found ? 1 : 0;
        return found;
    }

    public void expect(String word) {
        if (!accept(word)) {
            throw new IllegalArgumentException("Syntax error: expected " + word + " near " + next());
        }
    }

    public void expectEnd() {
        if (position < tokens.size()) {
            throw new IllegalArgumentException("Syntax error near " + next());
        }
    }
}
