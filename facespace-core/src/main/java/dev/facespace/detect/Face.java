package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.internal.Require;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A face in a picture, in the upright picture's pixels. Immutable.
 *
 * @param confidence from 0 to 1. Each finder brings its own scores to the scale that {@link
 *     #isSure} and {@link #isFaint} read.
 * @param landmarks one point for each {@link Landmark} in order, or only the first four, or none
 */
public record Face(Box box, double confidence, List<Point> landmarks) {
  /** The landmarks. Right and left are the person's, so the right eye is on the picture's left. */
  public enum Landmark {
    RIGHT_EYE,
    LEFT_EYE,
    /** The middle of the nose's base. */
    NOSE,
    /** The middle of the upper lip, which stays put when the mouth opens. */
    MOUTH,
    NOSE_TIP,
    RIGHT_MOUTH_CORNER,
    LEFT_MOUTH_CORNER
  }

  /** The first so many landmarks move least with the expression and the pose. */
  public static final int STEADY = 4;

  /** A point on the shared scale, to which each finder maps the scores of clear faces. */
  static final double SURE = 0.7;

  /** On that scale, patterns on clothes reach about this far. */
  static final double FAINT = 0.45;

  /** The order in which finders give their faces. */
  static final Comparator<Face> LARGEST_FIRST =
      Comparator.comparingDouble((Face face) -> -face.box.area())
          .thenComparingDouble(face -> face.box.x())
          .thenComparingDouble(face -> face.box.y());

  public Face {
    landmarks = List.copyOf(landmarks);
    Require.within("confidence", confidence, 0, 1);
    if (!List.of(0, STEADY, Landmark.values().length).contains(landmarks.size())) {
      throw new IllegalArgumentException(
          "A face has the landmarks %s, the first four or none, not %d points"
              .formatted(List.of(Landmark.values()), landmarks.size()));
    }
  }

  /** The whole picture taken as one face, without landmarks. */
  public static Face whole(Image image) {
    return new Face(Box.of(image.size()), 1, List.of());
  }

  /**
   * A face that your own detector found, with the five landmarks of RetinaFace, SCRFD, MTCNN and
   * YuNet: both eyes, the nose's tip and both corners of the mouth. Either of a pair may come
   * first. The points are placed anew in the picture, as the built-in detector's are, so that faces
   * from both compare well.
   *
   * @throws IllegalArgumentException if the points are not in pixels, or their middle lies outside
   *     the box or the picture
   */
  public static Face ofFivePoints(Image picture, Box box, List<Point> five) {
    if (five.size() != 5
        || !five.stream().allMatch(point -> Double.isFinite(point.x() + point.y()))) {
      throw new IllegalArgumentException(
          "Five finite points are needed (eyes, nose's tip, mouth's corners), not " + five + ".");
    }
    // Such faces would all be cut from a blank or a corner, and so pass for one person.
    Point middle =
        new Point(
            five.stream().mapToDouble(Point::x).sum() / 5,
            five.stream().mapToDouble(Point::y).sum() / 5);
    if (!box.contains(middle) || !Box.of(picture.size()).contains(middle)) {
      throw new IllegalArgumentException(
          "The points lie around %s, outside the box %s or the picture of %s. Give them in the picture's pixels."
              .formatted(middle, box, picture.size()));
    }
    return new Face(box, 1, Landmarks.refined(picture, Landmarks.fromFive(rightSideFirst(five))));
  }

  /**
   * Seen from the front, the way from the right eye to the left is a quarter turn anticlockwise
   * from the way down the face.
   */
  private static List<Point> rightSideFirst(List<Point> five) {
    double downX = five.get(3).x() + five.get(4).x() - five.get(0).x() - five.get(1).x();
    double downY = five.get(3).y() + five.get(4).y() - five.get(0).y() - five.get(1).y();
    if (Math.hypot(downX, downY) / 2 < 1) {
      throw new IllegalArgumentException(
          "The eyes and the mouth lie within one pixel: "
              + five
              + ". Give them in the picture's pixels.");
    }
    Comparator<Point> across =
        Comparator.comparingDouble(point -> point.x() * downY - point.y() * downX);
    List<Point> sorted = new ArrayList<>(five);
    sorted.subList(0, 2).sort(across);
    sorted.subList(3, 5).sort(across);
    return sorted;
  }

  /** The side of a square as large as its box, which is the same however the head is turned. */
  public double side() {
    return Math.sqrt(box.area());
  }

  /** Whether the finder saw a clear face. Others are mostly tiny, blurred or half hidden. */
  public boolean isSure() {
    return confidence >= SURE;
  }

  /** The same face, but at most nearly sure. */
  Face doubted() {
    return new Face(box, Math.min(confidence, SURE - 0.01), landmarks);
  }

  /** Whether the finder saw so little that this may be only hair, or an ear. */
  public boolean isFaint() {
    return confidence < FAINT;
  }

  /** This face after a shift, a turn or a change of scale. */
  public Face moved(Affine by) {
    return new Face(by.bounds(box), confidence, landmarks.stream().map(by::apply).toList());
  }

  /** How far the head leans clockwise on the screen, in radians; 0 without landmarks. */
  double roll() {
    if (landmarks.isEmpty()) {
      return 0;
    }
    Affine toUpright = Framing.PORTRAIT.transform(this);
    return Math.atan2(toUpright.b(), toUpright.a());
  }
}
