package dev.facespace.feature;

import dev.facespace.feature.Surface.Direction;
import dev.facespace.image.Image;
import dev.facespace.internal.Require;
import java.util.Arrays;

/**
 * Histograms of uniform local binary patterns (Ojala, Pietikäinen and Mäenpää, 2002; for faces,
 * Ahonen, Hadid and Pietikäinen, 2006): which of eight neighbours are brighter than each pixel.
 * With no margin, any change of brightness that keeps the order of the grey levels leaves them the
 * same. Join several radii for several scales. 59 values a cell. Immutable and thread-safe.
 */
public final class Lbp implements FeatureExtractor {
  private static final int NEIGHBORS = 8;

  /** The 58 patterns with at most two changes around the circle, and one bin for all others. */
  private static final int BINS = 59;

  /** Turns aside, a uniform pattern has 0 to 8 brighter neighbours; one kind is for all others. */
  private static final int KINDS = NEIGHBORS + 2;

  private static final int BANDS = 8;

  private static final int[] BIN_OF_PATTERN = new int[1 << NEIGHBORS];
  private static final int[] MIRRORED_BIN = new int[BINS];

  static {
    Arrays.fill(BIN_OF_PATTERN, BINS - 1);
    int next = 0;
    for (int pattern = 0; pattern < BIN_OF_PATTERN.length; pattern++) {
      int turned = (pattern >> 1 | pattern << 7) & 0xff;
      if (Integer.bitCount(pattern ^ turned) <= 2) {
        BIN_OF_PATTERN[pattern] = next++;
      }
    }
    for (int pattern = 0; pattern < BIN_OF_PATTERN.length; pattern++) {
      int mirrored = 0;
      for (int neighbor = 0; neighbor < NEIGHBORS; neighbor++) {
        mirrored |= (pattern >> neighbor & 1) << Math.floorMod(NEIGHBORS / 2 - neighbor, NEIGHBORS);
      }
      MIRRORED_BIN[BIN_OF_PATTERN[pattern]] = BIN_OF_PATTERN[mirrored];
    }
  }

  private final int radius;
  private final int margin;
  private final boolean byBrightness;
  private final Grid grid;

  private Lbp(int radius, int margin, boolean byBrightness, Grid grid) {
    Require.within("radius", radius, 1, 64);
    Require.within("margin", margin, 0, 254);
    this.radius = radius;
    this.margin = margin;
    this.byBrightness = byBrightness;
    this.grid = grid;
  }

  /** Patterns of the pixels nearest to a circle of this radius. */
  public static Lbp of(int radius, Grid grid) {
    return new Lbp(radius, 0, false, grid);
  }

  /** Counts a neighbour only if it is brighter by more than this, so flat areas ignore noise. */
  public Lbp withMargin(int greyLevels) {
    return new Lbp(radius, greyLevels, byBrightness, grid);
  }

  /**
   * Counts patterns whichever way they are turned, and apart for each of 8 bands of brightness: 80
   * values a cell. This describes a material from any side, but only under the same light.
   */
  public Lbp byBrightness() {
    return new Lbp(radius, margin, true, grid);
  }

  @Override
  public float[] extract(Image picture) {
    Surface grey = Surface.of(picture);
    int[] patterns = patterns(grey);
    Cells cells = new Cells(grid, grey.width(), grey.height(), byBrightness ? KINDS * BANDS : BINS);
    float[] levels = grey.values();
    for (int y = 0, i = 0; y < grey.height(); y++) {
      for (int x = 0; x < grey.width(); x++, i++) {
        cells.count(x, y, binOf(patterns[i], (int) levels[i]));
      }
    }
    return cells.features(0, bin -> byBrightness ? bin : MIRRORED_BIN[bin]);
  }

  private int binOf(int pattern, int level) {
    int bin = BIN_OF_PATTERN[pattern];
    if (!byBrightness) {
      return bin;
    }
    int kind = bin == BINS - 1 ? KINDS - 1 : Integer.bitCount(pattern);
    return kind * BANDS + level * BANDS / 256;
  }

  private int[] patterns(Surface grey) {
    float[] centers = grey.values();
    int[] patterns = new int[centers.length];
    for (int neighbor = 0; neighbor < NEIGHBORS; neighbor++) {
      double angle = 2 * Math.PI * neighbor / NEIGHBORS;
      int dx = (int) Math.round(radius * Math.cos(angle));
      int dy = (int) Math.round(radius * Math.sin(angle));
      float[] others = grey.shifted(Direction.ACROSS, dx).shifted(Direction.DOWN, dy).values();
      for (int i = 0; i < patterns.length; i++) {
        // The sign bit, because a branch here would be mispredicted half the time.
        patterns[i] |= Float.floatToRawIntBits(centers[i] + margin - others[i]) >>> 31 << neighbor;
      }
    }
    return patterns;
  }

  @Override
  public String describe() {
    return "LBP(radius "
        + radius
        + (margin == 0 ? "" : ", margin " + margin)
        + (byBrightness ? ", by brightness, " : ", ")
        + grid
        + ")";
  }
}
