package dev.tideline.cli.ddl;

import dev.tideline.core.config.StorageLocation;
import java.util.List;

/** An engine that can query Delta tables where they lie. */
public interface Dialect {
    /** Statements that make the tables under {@code lake} known in {@code schema}. Running them twice does no harm. */
    String register(String schema, StorageLocation lake, List<String> tables);
}
