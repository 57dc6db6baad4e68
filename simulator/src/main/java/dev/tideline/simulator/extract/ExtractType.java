package dev.tideline.simulator.extract;

import java.util.List;

/** The values of {@code EXTRACT_JOB_TYPE}. */
public enum ExtractType {
    VO_EXTRACT,
    PRIMARY_KEY_EXTRACT,
    VO_AND_PK_EXTRACT;

    List<Content> contents() {
        return switch (this) {
            case VO_EXTRACT -> List.of(Content.DATA);
            case PRIMARY_KEY_EXTRACT -> List.of(Content.PRIMARY_KEYS);
            case VO_AND_PK_EXTRACT -> List.of(Content.DATA, Content.PRIMARY_KEYS);
        };
    }
}
