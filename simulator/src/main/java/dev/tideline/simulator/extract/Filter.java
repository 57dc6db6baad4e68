package dev.tideline.simulator.extract;

import dev.tideline.simulator.data.Field;
import dev.tideline.simulator.data.Row;
import dev.tideline.simulator.data.Times;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** A job's {@code filters}: SQL conditions on {@code __DATASTORE__.Column}, in SQL's logic of three values. */
public final class Filter {
    private static final int MAX_LENGTH = 4000;
    private static final String QUALIFIER = "__DATASTORE__.";
    private static final Pattern TOKEN =
            Pattern.compile("(?:'[^']*+')++|-?\\d*\\.?\\d+(?:[eE][+-]?\\d+)?|[\\w.]+|<>|!=|[<>]=?|[=(),]");

    // Ordered so that AND is the minimum and OR the maximum.
    private static final int FALSE = -1;
    private static final int UNKNOWN = 0;
    private static final int TRUE = 1;

    private final Tokens tokens;
    private final List<Field> fields;

    private Filter(String text, List<Field> fields) {
        this.tokens = new Tokens(text, TOKEN);
        this.fields = fields;
    }

    /** Throws {@link IllegalArgumentException} for a filter that a pod would not take. */
    public static Predicate<Row> parse(String text, List<Field> fields) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("The filter is longer than " + MAX_LENGTH + " characters");
        }
        if (text.isBlank()) {
            return row -> true;
        }
        var filter = new Filter(text, fields);
        ToIntFunction<Row> condition = filter.disjunction();
        filter.tokens.expectEnd();
        return row -> condition.applyAsInt(row) == TRUE;
    }

    private ToIntFunction<Row> disjunction() {
        ToIntFunction<Row> left = conjunction();
        return tokens.accept("OR") ? or(left, disjunction()) : left;
    }

    private ToIntFunction<Row> conjunction() {
        ToIntFunction<Row> left = factor();
        return tokens.accept("AND") ? and(left, conjunction()) : left;
    }

    private ToIntFunction<Row> factor() {
        if (tokens.accept("NOT")) {
            return not(factor());
        }
        if (tokens.accept("(")) {
            ToIntFunction<Row> inner = disjunction();
            tokens.expect(")");
            return inner;
        }
        Field field = column(tokens.next());
        if (tokens.accept("IS")) {
            boolean wantsNull = !tokens.accept("NOT");
            tokens.expect("NULL");
            return row -> field.of(row).isEmpty() == wantsNull ? TRUE : FALSE;
        }
        return tokens.accept("NOT") ? not(test(field)) : test(field);
    }

    private ToIntFunction<Row> test(Field field) {
        String operator = tokens.next().toUpperCase(Locale.ROOT);
        return switch (operator) {
            case "=" -> comparison(field, order -> order == 0);
            case "<>", "!=" -> comparison(field, order -> order != 0);
            case "<" -> comparison(field, order -> order < 0);
            case "<=" -> comparison(field, order -> order <= 0);
            case ">" -> comparison(field, order -> order > 0);
            case ">=" -> comparison(field, order -> order >= 0);
            case "IN" -> membership(field);
            case "BETWEEN" -> range(field);
            default -> throw new IllegalArgumentException("Syntax error near " + operator);
        };
    }

    private ToIntFunction<Row> membership(Field field) {
        tokens.expect("(");
        ToIntFunction<Row> any = comparison(field, order -> order == 0);
        while (tokens.accept(",")) {
            any = or(any, comparison(field, order -> order == 0));
        }
        tokens.expect(")");
        return any;
    }

    private ToIntFunction<Row> range(Field field) {
        ToIntFunction<Row> from = comparison(field, order -> order >= 0);
        tokens.expect("AND");
        return and(from, comparison(field, order -> order <= 0));
    }

    private ToIntFunction<Row> comparison(Field field, IntPredicate holds) {
        ToIntFunction<String> order = switch (field.column().type()) {
            case VARCHAR -> orderTo(quoted(), value -> value);
            case NUMERIC -> orderTo(number(), BigDecimal::new);
            case DATE, TIMESTAMP -> orderTo(time(), Times::padded);
        };
        return row -> {
            String value = field.of(row);
            return value.isEmpty() ? UNKNOWN : holds.test(order.applyAsInt(value)) ? TRUE : FALSE;
        };
    }

    private static <T extends Comparable<T>> ToIntFunction<String> orderTo(T literal, Function<String, T> parse) {
        return value -> parse.apply(value).compareTo(literal);
    }

    private BigDecimal number() {
        String token = tokens.next();
        try {
            return new BigDecimal(token.replace("'", ""));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("Not a number: " + token, e);
        }
    }

    private String time() {
        boolean date = tokens.accept("DATE");
        if (!date) {
            tokens.expect("TIMESTAMP");
        }
        String text = quoted();
        if (!text.matches("\\d{4}-\\d\\d-\\d\\d" + (date ? "" : " \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?"))) {
            throw new IllegalArgumentException("Datetime value " + text + " does not match the specified format");
        }
        return Times.padded(text);
    }

    private String quoted() {
        String token = tokens.next();
        if (!token.startsWith("'")) {
            throw new IllegalArgumentException("Expected a quoted value near " + token);
        }
        return token.substring(1, token.length() - 1).replace("''", "'");
    }

    private Field column(String token) {
        return Optional.of(token)
                .filter(name -> name.startsWith(QUALIFIER))
                .flatMap(name -> Field.find(fields, name.substring(QUALIFIER.length())))
                .orElseThrow(() -> new IllegalArgumentException("Nonexistent column: " + token));
    }

    private static ToIntFunction<Row> and(ToIntFunction<Row> left, ToIntFunction<Row> right) {
        return row -> Math.min(left.applyAsInt(row), right.applyAsInt(row));
    }

    private static ToIntFunction<Row> or(ToIntFunction<Row> left, ToIntFunction<Row> right) {
        return row -> Math.max(left.applyAsInt(row), right.applyAsInt(row));
    }

    private static ToIntFunction<Row> not(ToIntFunction<Row> inner) {
        return row -> -inner.applyAsInt(row);
    }
}
