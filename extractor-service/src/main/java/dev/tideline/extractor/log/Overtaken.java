package dev.tideline.extractor.log;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;

/** Another worker wrote first. The step is repeated, and then sees what that one did. */
public final class Overtaken extends Failure {
    private static final long serialVersionUID = 1L;

    Overtaken(String what) {
        super(ErrorCode.INTERNAL_ERROR, "Another worker wrote " + what + " first.");
    }
}
