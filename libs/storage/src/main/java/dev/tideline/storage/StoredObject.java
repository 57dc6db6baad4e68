package dev.tideline.storage;

import java.time.Instant;

/** One line of a listing. */
public record StoredObject(String key, long size, Instant modified) {}
