package dev.tideline.cli.output;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns. A column with nothing in it is left out. */
public final class Grid {
    private static final Pattern NUMBER = Pattern.compile("[\\d,/]*");

    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();

    public Grid(String... headings) {
        this.headings = List.of(headings);
    }

    public void add(@Nullable String... cells) {
        rows.add(IntStream.range(0, headings.size())
                .mapToObj(i -> i < cells.length ? Text.safe(Objects.toString(cells[i], "")) : "")
                .toList());
    }

    public List<Line> lines() {
        List<Column> columns = IntStream.range(0, headings.size())
                .filter(index -> cells(index).anyMatch(cell -> !cell.isEmpty()))
                .mapToObj(this::column)
                .toList();
        List<Line> lines = new ArrayList<>();
        if (!rows.isEmpty()) {
            lines.add(new Line(join(headings, columns), Line.Tone.HEADING));
        }
        rows.forEach(row -> lines.add(Line.plain(join(row, columns))));
        return lines;
    }

    private record Column(int index, int width, boolean numeric) {
        String of(List<String> row) {
            String cell = row.get(index);
            String padding = " ".repeat(width - cell.length());
            return numeric ? padding + cell : cell + padding;
        }
    }

    private Column column(int index) {
        int width =
                cells(index).mapToInt(String::length).reduce(headings.get(index).length(), Math::max);
        return new Column(index, width, cells(index).allMatch(NUMBER.asMatchPredicate()));
    }

    private Stream<String> cells(int index) {
        return rows.stream().map(row -> row.get(index));
    }

    private static String join(List<String> row, List<Column> columns) {
        return columns.stream().map(column -> column.of(row)).collect(Collectors.joining("  "));
    }
}
