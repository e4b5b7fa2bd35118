package dev.facespace.internal.photo;

import dev.facespace.detect.Face;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Tells which of a photo's faces it is a photo of. The ratios are rules of thumb. */
public final class MainFace {
  private MainFace() {}

  /** The face that is largest and nearest the middle, however close the contest. */
  public static Optional<Face> likeliest(List<Face> faces, Size picture) {
    return faces.stream().max(Comparator.comparingDouble(face -> prominence(face, picture)));
  }

  /**
   * The face that is clearly the subject by size and position: much larger than every other, or
   * filling the middle as none can in a row of three.
   */
  public static Optional<Face> clear(List<Face> faces, Size picture) {
    return likeliest(faces, picture)
        .filter(
            best ->
                faces.stream()
                    .filter(other -> !other.equals(best))
                    .allMatch(other -> outshines(best, other, picture)));
  }

  private static boolean outshines(Face best, Face other, Size picture) {
    double side = best.side();
    boolean fillsTheMiddle =
        offCentre(best, picture) < 0.1 && side > Math.max(picture.width(), picture.height()) / 3.0;
    double lead = prominence(best, picture) / prominence(other, picture);
    return lead >= 1.5 && (fillsTheMiddle || side >= 1.5 * other.side());
  }

  private static double prominence(Face face, Size picture) {
    return face.side() * Math.exp(-3 * offCentre(face, picture));
  }

  /** The distance from the middle, as a share of the picture's sides. */
  private static double offCentre(Face face, Size picture) {
    Point centre = face.box().center();
    return Math.hypot(centre.x() / picture.width() - 0.5, centre.y() / picture.height() - 0.5);
  }
}
