package dev.tideline.core.api;

/** @param probe also extract one small PVO from each source that can, and return the exchange */
public record CheckRequest(boolean probe) {}
