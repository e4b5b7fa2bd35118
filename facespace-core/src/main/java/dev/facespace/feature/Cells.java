package dev.facespace.feature;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** One picture's running sums on a {@link Grid}: a histogram in each cell. Not thread-safe. */
final class Cells {
  /** Keeps an empty cell at zero. */
  private static final float TINY = 1e-6f;

  private final Grid grid;
  private final int bins;
  private final Shares across;
  private final Shares down;

  /** By row, column and bin, with a spare row and column that only ever get a share of zero. */
  private final float[] sums;

  private final int rowLength;

  /** How the pixels along one side are shared between the two nearest cells. */
  private static final class Shares {
    final int[] first;
    final float[] toSecond;
    final float[] pixelsInCell;

    Shares(int pixels, int cells) {
      first = new int[pixels];
      toSecond = new float[pixels];
      pixelsInCell = new float[cells + 1];
      for (int i = 0; i < pixels; i++) {
        double position = Math.max(0, Math.min(cells - 1, (i + 0.5) * cells / pixels - 0.5));
        first[i] = (int) position;
        toSecond[i] = (float) (position - first[i]);
        pixelsInCell[first[i]] += 1 - toSecond[i];
        pixelsInCell[first[i] + 1] += toSecond[i];
      }
    }
  }

  Cells(Grid grid, int width, int height, int bins) {
    this.grid = grid;
    this.bins = bins;
    this.across = new Shares(width, grid.columns());
    this.down = new Shares(height, grid.rows());
    this.rowLength = (grid.columns() + 1) * bins;
    this.sums = new float[(grid.rows() + 1) * rowLength];
  }

  /** Counts one occurrence of a bin at a pixel. */
  void count(int x, int y, int bin) {
    float lower = down.toSecond[y];
    addAcross(down.first[y], x, bin, 1 - lower);
    addAcross(down.first[y] + 1, x, bin, lower);
  }

  /** Adds every pixel's strength, which must not be negative, to one bin. */
  void add(int bin, Surface strengths) {
    int width = strengths.width();
    float[] values = strengths.values();
    float[][] rows = new float[grid.rows() + 1][width];
    for (int y = 0; y < strengths.height(); y++) {
      float[] upper = rows[down.first[y]];
      float[] lower = rows[down.first[y] + 1];
      float share = down.toSecond[y];
      for (int x = 0; x < width; x++) {
        float value = values[y * width + x];
        upper[x] += (1 - share) * value;
        lower[x] += share * value;
      }
    }
    for (int row = 0; row < grid.rows(); row++) {
      for (int x = 0; x < width; x++) {
        addAcross(row, x, bin, rows[row][x]);
      }
    }
  }

  private void addAcross(int row, int x, int bin, float amount) {
    int at = row * rowLength + across.first[x] * bins + bin;
    float right = amount * across.toSecond[x];
    sums[at] += amount - right;
    sums[at + bins] += right;
  }

  /**
   * The features: by row, column and bin.
   *
   * @param damping 0 gives every cell the same length; more lets a faint cell stay faint
   * @param mirror the bin that a bin becomes in the mirror image
   */
  float[] features(float damping, IntUnaryOperator mirror) {
    float[] cells = normalized(damping);
    float[] features = grid.symmetric() ? folded(cells, mirror) : cells;
    float scale = (float) (255 * grid.weight());
    for (int i = 0; i < features.length; i++) {
      features[i] = (int) (scale * features[i] + 0.5f);
    }
    return features;
  }

  private float[] normalized(float damping) {
    int count = grid.rows() * grid.columns();
    float[] roots = new float[count * bins];
    float[] lengths = new float[count];
    float meanLength = 0;
    for (int cell = 0; cell < count; cell++) {
      int row = cell / grid.columns();
      int column = cell % grid.columns();
      float perPixel = 1 / (down.pixelsInCell[row] * across.pixelsInCell[column] + TINY);
      float total = 0;
      for (int bin = 0; bin < bins; bin++) {
        float mean = sums[row * rowLength + column * bins + bin] * perPixel;
        roots[cell * bins + bin] = (float) Math.sqrt(mean);
        total += mean;
      }
      lengths[cell] = (float) Math.sqrt(total);
      meanLength += lengths[cell] / count;
    }
    for (int cell = 0; cell < count; cell++) {
      float scale = 1 / (lengths[cell] + damping * meanLength + TINY);
      for (int i = cell * bins; i < (cell + 1) * bins; i++) {
        roots[i] *= scale;
      }
    }
    return roots;
  }

  private float[] folded(float[] cells, IntUnaryOperator mirror) {
    int[] mirrored = new int[bins];
    Arrays.setAll(mirrored, mirror);
    int columns = grid.columns();
    int half = (columns + 1) / 2;
    float[] out = new float[grid.rows() * half * bins];
    int next = 0;
    for (int row = 0; row < grid.rows(); row++) {
      for (int column = 0; column < half; column++) {
        int left = (row * columns + column) * bins;
        int right = (row * columns + columns - 1 - column) * bins;
        for (int bin = 0; bin < bins; bin++) {
          out[next++] = (cells[left + bin] + cells[right + mirrored[bin]]) / 2;
        }
      }
    }
    return out;
  }
}
