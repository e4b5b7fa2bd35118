package dev.facespace.detect;

import dev.facespace.FacespaceException;
import dev.facespace.image.Affine;
import dev.facespace.image.Border;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.Require;
import dev.facespace.subspace.Subspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds whatever a PCA subspace was trained on, as the minima of the distance from that subspace
 * over every position and scale (Turk and Pentland, 1991; Moghaddam and Pentland, 1997). A find's
 * box is the place of a whole training picture, and it has no landmarks. Immutable and thread-safe.
 */
public final class FaceMap implements FaceFinder {
  /** The factor between one scale and the next. */
  private static final double STEP = 1.12;

  /** The most pixels at the finest scale, which bounds time and memory. */
  private static final double MOST_PIXELS = 16e6;

  /** Halfway between a perfect fit and a flat place. */
  private static final double DEFAULT_LIMIT = 0.5;

  private final WindowSpace template;

  /** 0 stands for the default, which follows the picture's size. */
  private final int minFace;

  private final double limit;

  private FaceMap(WindowSpace template, int minFace, double limit) {
    this.template = template;
    this.minFace = minFace;
    this.limit = limit;
  }

  /**
   * A finder for a subspace of grey pixels from 0 to 255, fitted to pictures of this size. It seeks
   * boxes as narrow as a twelfth of the side of a square as large as the picture.
   */
  public static FaceMap of(Subspace space, Size size) {
    if (space.dimension() != size.area()) {
      throw new IllegalArgumentException(
          "Pictures of %s need a subspace of %d dimensions, not %d"
              .formatted(size, size.area(), space.dimension()));
    }
    WindowSpace template = new WindowSpace(space, size);
    if (!template.hasContrast()) {
      throw new FacespaceException(
          "The training pictures are blank, so there is nothing to look for. Train on others.");
    }
    return new FaceMap(template, 0, DEFAULT_LIMIT);
  }

  /** Seeks boxes down to this width. */
  public FaceMap withMinFace(int pixels) {
    return new FaceMap(template, Detector.checkedMinFace(pixels), limit);
  }

  /**
   * Reports minima below this distance, 0.5 by default: 0 is a perfect fit, and a flat place lies
   * at 1 or more. A find's confidence is 1 less its distance.
   */
  public FaceMap withLimit(double distance) {
    Require.that(distance > 0 && distance < 1, "limit", distance, "between 0 and 1");
    return new FaceMap(template, minFace, distance);
  }

  @Override
  public List<Face> find(Image image) {
    List<Face> minima = new ArrayList<>();
    Parallel.stream(scales(image), scale -> minima(distances(image, scale), scale), minima::addAll);
    List<Face> finds = new ArrayList<>();
    for (Face next : Overlaps.strongest(minima, Face::box, Face::confidence)) {
      // A part of a thing often resembles the whole.
      if (finds.stream().noneMatch(better -> better.box().contains(next.box().center()))) {
        finds.add(next);
      }
    }
    return finds.stream().sorted(Face.LARGEST_FIRST).toList();
  }

  /**
   * The map as a grey picture of the same size: for each place, the least distance of any window
   * centred there, from black for 0 to white for 1. Finds are its dark spots.
   */
  public Image map(Image image) {
    List<Double> scales = scales(image);
    Size size = scales.isEmpty() ? image.size() : scaled(image, scales.get(0));
    byte[] least = new byte[size.width() * size.height()];
    Arrays.fill(least, (byte) 255);
    Parallel.stream(
        scales,
        scale -> centred(distances(image, scale), scales.get(0) / scale, size),
        level -> {
          for (int i = 0; i < least.length; i++) {
            least[i] = (byte) Math.min(least[i] & 0xff, 255 - (level[i] & 0xff));
          }
        });
    return Image.grey(size.width(), size.height(), least).resize(image.size());
  }

  /** Nearness at the windows' centres; the black beyond the last window then means far. */
  private byte[] centred(Plane distances, double enlargement, Size size) {
    Size window = template.size();
    Affine toCentres = Affine.translation((window.width() - 1) / 2.0, (window.height() - 1) / 2.0);
    return distances.toImage(1, 0).warp(toCentres.then(Affine.scaling(enlargement)), size).pixels();
  }

  /** From the finest scale to the one at which a window just fits into the picture. */
  private List<Double> scales(Image image) {
    Size window = template.size();
    double area = (double) image.size().area();
    double narrowest = minFace > 0 ? minFace : Math.max(window.width(), Math.sqrt(area) / 12);
    double finest = window.width() / narrowest;
    if (area * finest * finest > MOST_PIXELS) {
      throw new FacespaceException(
          "The face map cannot search %s pixels for faces of %d. Seek faces of %d or more."
              .formatted(
                  image.size(),
                  minFace,
                  (int) Math.ceil(window.width() * Math.sqrt(area / MOST_PIXELS))));
    }
    double coarsest =
        Math.max(
            (double) window.width() / image.width(), (double) window.height() / image.height());
    List<Double> scales = new ArrayList<>();
    for (double scale = finest; scale > coarsest; scale /= STEP) {
      scales.add(scale);
    }
    if (finest >= coarsest) {
      scales.add(coarsest);
    }
    return scales;
  }

  private static Size scaled(Image image, double scale) {
    return new Size(
        (int) Math.rint(image.width() * scale), (int) Math.rint(image.height() * scale));
  }

  private Plane distances(Image image, double scale) {
    Image level = image.warp(Affine.scaling(scale), scaled(image, scale), Border.REPLICATE);
    return template.distances(Plane.of(level));
  }

  private List<Face> minima(Plane distances, double scale) {
    float[] values = distances.values();
    int width = distances.width();
    List<Face> minima = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      if (values[i] < limit && isLeastAround(values, width, i)) {
        int row = i / width;
        Box window = new Box(i % width, row, template.size().width(), template.size().height());
        Box box = Affine.scaling(1 / scale).bounds(window);
        minima.add(new Face(box, Math.min(1, 1 - values[i]), List.of()));
      }
    }
    return minima;
  }

  private static boolean isLeastAround(float[] values, int width, int i) {
    return (i % width == 0 || values[i] <= values[i - 1])
        && (i % width == width - 1 || values[i] <= values[i + 1])
        && (i < width || values[i] <= values[i - width])
        && (i + width >= values.length || values[i] <= values[i + width]);
  }
}
