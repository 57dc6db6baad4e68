package dev.tideline.delivery.decode;

import dev.tideline.delivery.table.Columns;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The column names of a CSV file. */
final class Header {
    /** PostgreSQL keeps the columns that a row has no room for in the first; DuckDB numbers rows in the second. */
    private static final Set<String> RESERVED = Stream.concat(
                    Columns.SYSTEM.stream(), Stream.of("_more", "file_row_number"))
            .collect(Collectors.toUnmodifiableSet());

    private Header() {}

    static List<String> names(CsvReader csv) {
        return IntStream.range(0, csv.fields())
                .mapToObj(field -> csv.text(field).strip().toLowerCase(Locale.ROOT))
                .toList();
    }

    static void check(List<String> names, CsvReader csv) {
        if (names.size() == 1 && names.get(0).matches("(?s).*[;\t|].*")) {
            throw csv.malformed("fields must be separated by commas, not by semicolons, tabs or bars");
        }
        Map<String, String> seen = new HashMap<>();
        for (String name : names) {
            if (name.isEmpty()) {
                throw csv.malformed("column " + (seen.size() + 1) + " has no name");
            }
            if (name.indexOf('\0') >= 0) {
                throw csv.malformed("it is not UTF-8");
            }
            String stored = Columns.parquetName(name);
            if (RESERVED.contains(stored)) {
                throw csv.malformed("the column name " + name + " is reserved for Tideline's own use");
            }
            String twin = seen.put(stored, name);
            if (twin != null) {
                throw csv.malformed(
                        twin.equals(name)
                                ? "the column " + name + " occurs twice"
                                : "the columns " + twin + " and " + name + " would both be named " + stored);
            }
        }
    }

    /** The parts of an extract may order their columns differently, but a part that lacks one would blank its values. */
    static void checkSameColumns(List<String> first, List<String> names, CsvReader csv) {
        Set<String> odd = new TreeSet<>(first);
        for (String name : names) {
            if (!odd.remove(name)) {
                odd.add(name);
            }
        }
        if (!odd.isEmpty()) {
            throw csv.malformed("only some files of this extract have " + String.join(", ", odd));
        }
    }
}
