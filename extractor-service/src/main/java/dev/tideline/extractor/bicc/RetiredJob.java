package dev.tideline.extractor.bicc;

/** A Fusion job that nothing needs any longer. Deleting one takes minutes, so it is done in the background. */
public record RetiredJob(String source, String id, String name) {}
