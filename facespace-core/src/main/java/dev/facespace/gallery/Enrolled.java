package dev.facespace.gallery;

/**
 * What an enrolment did.
 *
 * @param added faces that are new to their person
 * @param repeated faces that the gallery had already, which changed nothing
 * @param moved those of the added faces that had been under another name
 */
public record Enrolled(int added, int repeated, int moved) {
  public Enrolled(int added, int repeated) {
    this(added, repeated, 0);
  }
}
