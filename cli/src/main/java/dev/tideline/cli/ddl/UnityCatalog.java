package dev.tideline.cli.ddl;

import dev.tideline.core.config.StorageLocation;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** External tables in Databricks. A directory's tables suit any Spark that sees the same path. */
public record UnityCatalog(@Nullable String catalog) implements Dialect {
    @Override
    public String register(String schema, StorageLocation lake, List<String> tables) {
        String qualified = (catalog == null ? "" : name(catalog) + ".") + name(schema);
        String root = root(lake);
        return "CREATE SCHEMA IF NOT EXISTS " + qualified + ";\n"
                + tables.stream()
                        .map(table -> "CREATE TABLE IF NOT EXISTS " + qualified + "." + name(table)
                                + " USING DELTA LOCATION " + text(root + "/" + table) + ";\n")
                        .collect(Collectors.joining());
    }

    private static String root(StorageLocation lake) {
        if (!(lake instanceof StorageLocation.Azure azure)) {
            return "file:" + lake.describe();
        }
        String[] containerAndFolder = azure.url().getPath().substring(1).split("/", 2);
        String host = azure.url().getAuthority().replace(".blob.", ".dfs.");
        return "abfss://" + containerAndFolder[0] + "@" + host
                + (containerAndFolder.length > 1 ? "/" + containerAndFolder[1] : "");
    }

    private static String name(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** Spark escapes with a backslash: it would read a doubled quote as two texts side by side. */
    private static String text(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
