package dev.tideline.core.batch;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;

/** Refuses a stored format that this release does not know, rather than misread it. */
public final class Versions {
    private Versions() {}

    public static void require(String format, int found, int newest) {
        if (found < 1 || found > newest) {
            throw new Failure(
                    ErrorCode.UNKNOWN_FORMAT,
                    "This " + format + " has format version " + found + "; this release reads up to " + newest + ".");
        }
    }
}
