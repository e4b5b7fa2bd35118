package dev.facespace.feature;

import dev.facespace.image.Image;
import dev.facespace.internal.Require;

/**
 * How much there is of each colour, with red, green and blue each cut into a few levels (Swain and
 * Ballard, 1991). On {@link Grid#WHOLE} it withstands shifts, turns and changes of scale, but not a
 * change of light. The cube of the levels is the number of values a cell. Immutable and
 * thread-safe.
 */
public final class ColorHistogram implements FeatureExtractor {
  private final int levels;
  private final Grid grid;

  private ColorHistogram(int levels, Grid grid) {
    Require.within("levels", levels, 2, 16);
    this.levels = levels;
    this.grid = grid;
  }

  public static ColorHistogram of(int levels, Grid grid) {
    return new ColorHistogram(levels, grid);
  }

  @Override
  public float[] extract(Image picture) {
    byte[] rgb = picture.toRgb().pixels();
    Cells cells = new Cells(grid, picture.width(), picture.height(), levels * levels * levels);
    for (int y = 0, i = 0; y < picture.height(); y++) {
      for (int x = 0; x < picture.width(); x++) {
        int bin = 0;
        for (int channel = 0; channel < 3; channel++) {
          bin = bin * levels + (rgb[i++] & 0xff) * levels / 256;
        }
        cells.count(x, y, bin);
      }
    }
    return cells.features(0, bin -> bin);
  }

  @Override
  public String describe() {
    return "colour histogram(" + levels + " levels, " + grid + ")";
  }
}
