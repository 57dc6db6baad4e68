package dev.tideline.core.event;

/** A group's tables at one destination. */
public record GroupAt(String group, String destination) {}
