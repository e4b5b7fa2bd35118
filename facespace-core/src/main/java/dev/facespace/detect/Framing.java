package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import java.util.List;

/**
 * A crop's size and where an upright face lies in it. A face is brought there by the similarity
 * transform that fits its first four landmarks best. Immutable.
 *
 * @param eyeSpan the distance between a typical face's eyes, as a share of the crop's height
 * @param eyeLine how far down the eyes lie, as a share of the crop's height
 */
public record Framing(Size size, double eyeSpan, double eyeLine) {
  /** The crop that dlib's ResNet was trained on. */
  public static final Framing EMBEDDING = new Framing(new Size(150, 150), 0.355, 0.3);

  /** From forehead to chin and cheek to cheek, for recipes that compare pixels. */
  public static final Framing PORTRAIT = new Framing(new Size(96, 120), 0.33, 0.38);

  /** How far below the eyes a typical nose and mouth lie, in eye spans. */
  static final double NOSE = 0.747;

  static final double MOUTH = 1.056;
  static final double TIP = 0.62;
  static final double CORNERS = 1.09;

  /** A typical mouth's width, in eye spans. All five are medians over frontal news photos. */
  private static final double MOUTH_WIDTH = 0.85;

  public Framing {
    if (!(eyeSpan > 0 && Double.isFinite(eyeSpan) && Double.isFinite(eyeLine))) {
      throw new IllegalArgumentException(
          "The eye span must be above 0 and the eye line finite, not " + eyeSpan + ", " + eyeLine);
    }
  }

  /** The same view from top to bottom at another size; a wider shape shows more at the sides. */
  public Framing withSize(Size other) {
    return new Framing(other, eyeSpan, eyeLine);
  }

  /** The face enlarged about the crop's centre; a factor below 1 shows more around it. */
  public Framing zoomed(double factor) {
    return new Framing(size, eyeSpan * factor, 0.5 + (eyeLine - 0.5) * factor);
  }

  /** Where a typical face's landmarks lie in the crop. */
  public List<Point> landmarks() {
    double middle = size.width() / 2.0;
    double span = eyeSpan * size.height();
    double eyes = eyeLine * size.height();
    return List.of(
        new Point(middle - span / 2, eyes),
        new Point(middle + span / 2, eyes),
        new Point(middle, eyes + NOSE * span),
        new Point(middle, eyes + MOUTH * span),
        new Point(middle, eyes + TIP * span),
        new Point(middle - MOUTH_WIDTH * span / 2, eyes + CORNERS * span),
        new Point(middle + MOUTH_WIDTH * span / 2, eyes + CORNERS * span));
  }

  /** From the picture to the crop. The box of a face without landmarks is stretched to fill it. */
  public Affine transform(Face face) {
    if (!face.landmarks().isEmpty()) {
      return transform(face.landmarks());
    }
    Box box = face.box();
    double across = size.width() / box.width();
    double down = size.height() / box.height();
    return new Affine(across, 0, -box.x() * across, 0, down, -box.y() * down);
  }

  Affine transform(List<Point> found) {
    return Affine.similarity(found.subList(0, Face.STEADY), landmarks().subList(0, Face.STEADY));
  }

  /** The aligned face, black where the picture ends. */
  public Image crop(Image image, Face face) {
    return image.warp(transform(face), size);
  }
}
