package dev.tideline.extractor.scan;

/** Checks UTF-8 without decoding it. It need not be shown ASCII, since it sees the gap. */
final class Utf8 {
    private int owed;
    private long next;
    private int least;
    private int greatest;

    boolean isInCharacter() {
        return owed > 0;
    }

    /** @param offset the byte's, in the file */
    boolean accepts(int value, long offset) {
        boolean continues = owed > 0;
        boolean valid =
                continues ? (offset == next && value >= least && value <= greatest) : (value >= 0xC2 && value <= 0xF4);
        owed = !valid ? 0 : continues ? owed - 1 : value < 0xE0 ? 1 : value < 0xF0 ? 2 : 3;
        next = offset + 1;
        // These four would otherwise begin an overlong form, a surrogate or a code point beyond Unicode.
        least = value == 0xE0 ? 0xA0 : value == 0xF0 ? 0x90 : 0x80;
        greatest = value == 0xED ? 0x9F : value == 0xF4 ? 0x8F : 0xBF;
        return valid;
    }
}
