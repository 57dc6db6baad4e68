package dev.tideline.delivery.delta;

import java.util.Optional;

/** Short bounds for long text, in the order of code points, which is that of UTF-8 bytes. */
final class TextBounds {
    private TextBounds() {}

    static String lower(String text, int length) {
        return fits(text, length) ? text : text.substring(0, text.offsetByCodePoints(0, length));
    }

    static Optional<String> upper(String text, int length) {
        return fits(text, length) ? Optional.of(text) : above(lower(text, length));
    }

    /** Text that follows all that starts with the prefix, if there is any. */
    static Optional<String> above(String prefix) {
        int[] points = prefix.codePoints().toArray();
        for (int last = points.length - 1; last >= 0; last--) {
            if (points[last] < Character.MAX_CODE_POINT) {
                points[last] =
                        points[last] + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : points[last] + 1;
                return Optional.of(new String(points, 0, last + 1));
            }
        }
        return Optional.empty();
    }

    private static boolean fits(String text, int length) {
        return text.codePointCount(0, text.length()) <= length;
    }
}
