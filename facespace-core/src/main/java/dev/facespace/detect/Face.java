package dev.facespace.detect;

import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import java.util.Comparator;
import java.util.List;

/**
 * A face in a picture, in the upright picture's pixels. Immutable.
 *
 * @param confidence from 0 to 1; comparable only among the faces of one finder
 * @param landmarks one point for each {@link Landmark} in order, or none
 */
public record Face(Box box, double confidence, List<Point> landmarks) {
  /** The landmarks. Right and left are the person's, so the right eye is on the picture's left. */
  public enum Landmark {
    RIGHT_EYE,
    LEFT_EYE,
    /** The middle of the nose's base. */
    NOSE,
    /** The middle of the upper lip, which stays put when the mouth opens. */
    MOUTH
  }

  /** The order in which finders give their faces. */
  static final Comparator<Face> LARGEST_FIRST =
      Comparator.comparingDouble((Face face) -> -face.box.area())
          .thenComparingDouble(face -> face.box.x())
          .thenComparingDouble(face -> face.box.y());

  public Face {
    landmarks = List.copyOf(landmarks);
    if (!(confidence >= 0 && confidence <= 1)) {
      throw new IllegalArgumentException("A confidence must be from 0 to 1, not " + confidence);
    }
    if (!landmarks.isEmpty() && landmarks.size() != Landmark.values().length) {
      throw new IllegalArgumentException(
          "A face has the landmarks %s or none, not %d points"
              .formatted(List.of(Landmark.values()), landmarks.size()));
    }
  }

  /** The whole picture taken as one face, without landmarks. */
  public static Face whole(Image image) {
    return new Face(Box.of(image.size()), 1, List.of());
  }
}
