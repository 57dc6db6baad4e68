package dev.tideline.runtime.work;

/** A kind of work, and the record that its rows carry as JSON. */
public record WorkKind<P>(String name, Class<P> payload) {}
