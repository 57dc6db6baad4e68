package dev.tideline.extractor.scan;

import java.io.InputStream;

/** A source's file, ready to be read once. */
public record Download(String name, InputStream bytes) {}
