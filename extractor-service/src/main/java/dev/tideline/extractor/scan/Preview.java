package dev.tideline.extractor.scan;

import java.util.List;

/**
 * What the beginning of a file shows.
 *
 * @param header its first line's fields, in lower case
 */
public record Preview(Content content, List<String> header) {}
