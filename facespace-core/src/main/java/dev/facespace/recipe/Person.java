package dev.facespace.recipe;

/** A name, and how many faces bear it. */
public record Person(String name, int faces) {}
