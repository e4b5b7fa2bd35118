package dev.facespace.match;

/** A row of an {@link Index}, with its label and its distance from a probe. */
public record Neighbor(int row, int label, double distance) {}
