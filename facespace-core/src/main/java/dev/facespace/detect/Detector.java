package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.Require;
import dev.facespace.internal.network.Installed;
import dev.facespace.network.PublishedNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A neural face finder: {@link YuNet} or {@link BlazeFace}. It finds faces of any size with their
 * landmarks, also in a photo that lies on its side or upside down. Its constants were chosen on the
 * pictures that {@code docs/detection.md} measures, also turned. Immutable and thread-safe.
 */
public abstract sealed class Detector implements FaceFinder permits BlazeFace, YuNet {
  /** The lowest smallest face that may be asked for, in pixels. */
  public static final int LEAST_MIN_FACE = 10;

  /** Hardly a face that lies on its side is taken for an upright one with this confidence. */
  private static final double CERTAIN = 0.88;

  /**
   * Another way up is tried with faces this many times the smallest, at a quarter of the work,
   * unless a face leans that way.
   */
  private static final double GLANCE = 2;

  /** Only confidence above this speaks for a way up. */
  private static final double TELLING = 0.72;

  /** Most photos are upright, so another way up needs this much more evidence. */
  private static final double MARGIN = 0.06;

  /** 0 stands for the default, which follows the picture's size. */
  private final int minFace;

  Detector(int minFace) {
    this.minFace = minFace;
  }

  /** YuNet, which is downloaded if need be. Where it cannot be had, BlazeFace. */
  public static Detector best() {
    return Installed.isAvailable(PublishedNetwork.YUNET) ? YuNet.standard() : BlazeFace.standard();
  }

  /**
   * A fortieth of the side of a square as large as the picture, and at least 28 pixels. A panorama
   * counts as if it were cut to twice its height.
   */
  public static double defaultMinFace(Size picture) {
    double shorter = Math.min(picture.width(), picture.height());
    return Math.max(28, Math.sqrt(Math.min((double) picture.area(), 2 * shorter * shorter)) / 40);
  }

  /** Seeks faces down to this width, and reports none smaller. Halving it takes 4 times as long. */
  public abstract Detector withMinFace(int pixels);

  /** The width itself, if it is one that may be asked for. */
  public static int checkedMinFace(int pixels) {
    return Require.atLeast("min-face", pixels, LEAST_MIN_FACE);
  }

  /**
   * Looks again where a face roughly is, such as where it was in a video's last frame. It may have
   * moved by a third of its width. Empty if no face is there.
   */
  public abstract Optional<Face> refine(Image image, Face roughly);

  /** The faces from {@code least} pixels on, sought at a scale that suits {@code smallest}. */
  abstract List<Face> scan(Image image, double smallest, double least);

  @Override
  public final List<Face> find(Image image) {
    return anyWayUp(image).stream()
        .map(face -> Sharpness.isBlurred(image, face) ? face.doubted() : face)
        .toList();
  }

  /** Tries the other three ways up only if the picture shows no face that is certainly upright. */
  private List<Face> anyWayUp(Image image) {
    List<Face> upright = findUpright(image);
    if (upright.stream().anyMatch(face -> isUpright(face) && face.confidence() >= CERTAIN)) {
      return upright;
    }
    int best = 0;
    double most = evidence(upright) + MARGIN;
    for (int quarters = 1; quarters < 4; quarters++) {
      Affine turn = image.turning(quarters);
      boolean hinted = upright.stream().anyMatch(face -> isUpright(face.moved(turn)));
      double evidence = evidence(faces(image.turned(quarters), hinted ? 1 : GLANCE));
      if (evidence > most) {
        best = quarters;
        most = evidence;
      }
    }
    if (best == 0) {
      return upright;
    }
    Affine back = image.turning(best).inverse();
    List<Face> all =
        new ArrayList<>(
            findUpright(image.turned(best)).stream().map(face -> face.moved(back)).toList());
    // Somebody may be standing beside those who lie.
    all.addAll(
        upright.stream()
            .filter(
                face ->
                    face.isSure()
                        && all.stream()
                            .noneMatch(turned -> turned.box().contains(face.box().center())))
            .toList());
    return all.stream().sorted(Face.LARGEST_FIRST).toList();
  }

  /** The faces in a picture that is known to be the right way up, such as a video's frame. */
  public final List<Face> findUpright(Image image) {
    return faces(image, 1);
  }

  private List<Face> faces(Image image, double coarseness) {
    double smallest = minFace > 0 ? minFace : defaultMinFace(image.size());
    if (Math.min(image.width(), image.height()) < smallest / 2) {
      return List.of();
    }
    List<Face> found = scan(image, coarseness * smallest, minFace > 0 ? minFace : smallest * 2 / 3);
    return Overlaps.strongest(found, Detector::aroundLandmarks, Face::confidence).stream()
        .sorted(Face.LARGEST_FIRST)
        .toList();
  }

  /** Two boxes that hardly overlap may still lead the landmark network to one face. */
  private static Box aroundLandmarks(Face face) {
    Affine toPicture = Framing.PORTRAIT.transform(face).inverse();
    return toPicture.bounds(Box.of(Framing.PORTRAIT.size()).scaled(0.5));
  }

  private static double evidence(List<Face> faces) {
    return faces.stream()
        .filter(Detector::isUpright)
        .mapToDouble(face -> Math.max(0, face.confidence() - TELLING))
        .sum();
  }

  private static boolean isUpright(Face face) {
    return Math.abs(face.roll()) < Math.PI / 4;
  }

  /** Works on the items in parallel, and joins their results in the items' order. */
  static <T, R> List<R> gather(List<T> items, Function<T, List<R>> work) {
    return Parallel.share(items, work).stream().flatMap(List::stream).toList();
  }
}
