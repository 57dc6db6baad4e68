package dev.tideline.core.api;

/** The body of every reply with a status of 400 or more. */
public record ApiError(String error) {}
