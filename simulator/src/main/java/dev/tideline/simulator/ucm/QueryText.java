package dev.tideline.simulator.ucm;

import dev.tideline.simulator.extract.Tokens;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** UCM's search language, such as {@code dOriginalName <starts> `MANIFEST` <AND> ...}. Letter case does not matter. */
final class QueryText {
    private static final Pattern TOKEN = Pattern.compile("`[^`]*`|<\\w+>|\\w+|[()]");

    private final Tokens tokens;

    private QueryText(String text) {
        tokens = new Tokens(text, TOKEN);
    }

    static Predicate<Document> parse(String text) {
        if (text.isBlank()) {
            return document -> true;
        }
        var query = new QueryText(text);
        Predicate<Document> matches = query.disjunction();
        query.tokens.expectEnd();
        return matches;
    }

    private Predicate<Document> disjunction() {
        Predicate<Document> left = conjunction();
        return tokens.accept("<OR>") ? left.or(disjunction()) : left;
    }

    private Predicate<Document> conjunction() {
        Predicate<Document> left = factor();
        return tokens.accept("<AND>") ? left.and(conjunction()) : left;
    }

    private Predicate<Document> factor() {
        if (tokens.accept("<NOT>")) {
            return factor().negate();
        }
        if (tokens.accept("(")) {
            Predicate<Document> inner = disjunction();
            tokens.expect(")");
            return inner;
        }
        Function<Document, String> field = Document.field(tokens.next());
        BiPredicate<String, String> operator = operator(tokens.next());
        String value = value(tokens.next());
        return document -> operator.test(field.apply(document).toLowerCase(Locale.ROOT), value);
    }

    private static BiPredicate<String, String> operator(String token) {
        return switch (token.toLowerCase(Locale.ROOT)) {
            case "<starts>" -> String::startsWith;
            case "<ends>" -> String::endsWith;
            case "<substring>" -> String::contains;
            case "<matches>" -> String::equals;
            default -> throw new IllegalArgumentException("Unknown operator " + token);
        };
    }

    private static String value(String token) {
        if (!token.startsWith("`")) {
            throw new IllegalArgumentException("Expected a value in backquotes near " + token);
        }
        return token.substring(1, token.length() - 1).toLowerCase(Locale.ROOT);
    }
}
