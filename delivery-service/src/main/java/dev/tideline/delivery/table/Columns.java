package dev.tideline.delivery.table;

import java.util.List;
import java.util.regex.Pattern;

/** The columns that every table gains, and how the source's columns are named in Parquet. */
public final class Columns {
    public static final String DELETED = "_deleted";
    public static final String SYNCED_AT = "_synced_at";
    public static final String BATCH = "_batch";

    /** A JSON object from column name to original text, for values stored rounded. NULL if there are none. */
    public static final String RESCUED = "_rescued";

    /** In the order in which they follow the source's columns. */
    public static final List<String> SYSTEM = List.of(DELETED, SYNCED_AT, BATCH, RESCUED);

    private static final Pattern ILLEGAL_IN_DELTA = Pattern.compile("[ ,;{}()=\\p{Cntrl}]");

    private Columns() {}

    /** The name with an underscore for each character that Delta forbids. */
    public static String parquetName(String column) {
        return ILLEGAL_IN_DELTA.matcher(column).replaceAll("_");
    }
}
