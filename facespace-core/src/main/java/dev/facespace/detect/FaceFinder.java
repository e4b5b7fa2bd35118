package dev.facespace.detect;

import dev.facespace.image.Image;
import java.util.List;

/** Finds the faces in a picture. An implementation must be thread-safe. */
@FunctionalInterface
public interface FaceFinder {
  /** The faces, largest first, and the same each time; empty if there are none. */
  List<Face> find(Image image);
}
