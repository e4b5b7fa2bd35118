package dev.facespace.gallery;

import dev.facespace.recipe.Specimen;

/**
 * A face to enrol, which the gallery's own recipe has described. If it comes from {@link
 * Gallery#intake}, the gallery knows its photo again and keeps a margin around it.
 *
 * @param source the file that it came from, or ""
 * @param view its head angle or other view, or ""
 */
public record NewFace(String name, Specimen specimen, String source, String view) {
  public NewFace(String name, Specimen specimen, String source) {
    this(name, specimen, source, "");
  }
}
