package dev.facespace.internal.method;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.image.Affine;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import java.util.List;
import java.util.stream.Stream;

/**
 * The framing of ArcFace-style networks (Deng et al., 2019): 112×112 pixels, with the eyes, the
 * nose's tip and the mouth's corners fitted to five places by least squares.
 */
public final class FivePoints {
  public static final Size SIZE = new Size(112, 112);

  /** As published, where a pixel's centre lies on whole numbers. */
  private static final List<Point> PLACES =
      Stream.of(
              new Point(38.29, 51.70),
              new Point(73.53, 51.50),
              new Point(56.03, 71.74),
              new Point(41.55, 92.37),
              new Point(70.73, 92.20))
          .map(Affine.translation(0.5, 0.5)::apply)
          .toList();

  private FivePoints() {}

  /** From the picture to the crop. A face that lacks some of the five is taken to be typical. */
  public static Affine transform(Face face) {
    return face.landmarks().size() > Face.STEADY
        ? fitted(face.landmarks())
        : Framing.EMBEDDING.transform(face).then(fitted(Framing.EMBEDDING.landmarks()));
  }

  private static Affine fitted(List<Point> all) {
    return Affine.similarity(Stream.of(0, 1, 4, 5, 6).map(all::get).toList(), PLACES);
  }
}
