package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A picture that had to show one person shows several faces, and none is clearly the one. */
public final class SeveralFacesException extends FacespaceException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable List<Face> faces;

  SeveralFacesException(String message, List<Face> faces) {
    super(message);
    this.faces = List.copyOf(faces);
  }

  /** The faces to choose from, largest first. Java's serialisation does not keep them. */
  public List<Face> faces() {
    return faces == null ? List.of() : faces;
  }
}
