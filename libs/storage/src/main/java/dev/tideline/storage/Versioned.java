package dev.tideline.storage;

/** A value, and the version to name when replacing it. */
public record Versioned<T>(T value, String version) {}
