package dev.facespace.gallery;

/**
 * What an enrolment did.
 *
 * @param added faces that are new
 * @param repeated faces that the same person had already, which changed nothing
 */
public record Enrolled(int added, int repeated) {}
