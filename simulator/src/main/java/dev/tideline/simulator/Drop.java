package dev.tideline.simulator;

import dev.tideline.simulator.extract.ExtractType;
import java.util.List;

/**
 * A run of one of Fusion's own schedules. Stores go by full name or last part.
 *
 * @param incremental whether it starts from the pod's global last extract dates; a store that has none comes whole
 */
public record Drop(List<String> stores, ExtractType type, boolean incremental, boolean statusFile) {
    public static Drop full(List<String> stores) {
        return new Drop(stores, ExtractType.VO_EXTRACT, false, false);
    }

    public static Drop incremental(List<String> stores) {
        return new Drop(stores, ExtractType.VO_EXTRACT, true, false);
    }

    public static Drop keys(List<String> stores) {
        return new Drop(stores, ExtractType.PRIMARY_KEY_EXTRACT, true, false);
    }

    public Drop withKeys() {
        return new Drop(stores, ExtractType.VO_AND_PK_EXTRACT, incremental, statusFile);
    }

    public Drop withStatusFile() {
        return new Drop(stores, type, incremental, true);
    }
}
