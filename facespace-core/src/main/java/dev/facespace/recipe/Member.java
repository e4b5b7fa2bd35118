package dev.facespace.recipe;

/**
 * One face that a model or gallery knows.
 *
 * @param id the face's number in its gallery, or its place among a model's training pictures
 * @param source the file that it came from, or ""
 * @param view the head angle or other view that its list gave, or ""
 */
public record Member(long id, String name, String source, String view) {}
