package dev.facespace.internal.metadata;

/** A name that a photo's own metadata, or a sidecar, gives to a face. */
public record Tag(String name, boolean inSidecar) {}
