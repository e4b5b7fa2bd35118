package dev.facespace.match;

import dev.facespace.internal.Parallel;
import dev.facespace.internal.linalg.ByteMatrix;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A copy of a segment at one byte a value, which rules out nearly all rows without looking at them
 * exactly. A row is passed over only when its key, less the most that rounding can have added, is
 * still beyond the probe's reach, so no answer changes.
 *
 * <p>Rows and probes are taken about the segment's mean m, which leaves less to round: bias(x) -
 * q·x = (bias(x) - m·(x - m)) - (q - m)·(x - m) - q·m. The rows are sorted by that first term and
 * cut into tiles, so that one integer for each probe and tile tells which products matter.
 * Immutable and thread-safe.
 */
final class Sieve {

  /** The size of a piece of work, tuned for speed: {@code facespace-bench/run Search}. */
  private static final int TILE = 512;

  /** Products that are computed at once, and of those how many are tested at once. */
  private static final int PRODUCTS = 1 << 17;

  private static final int TESTED = 512;

  /** Covers the rounding of the doubles here and in the exact distances. */
  private static final double SLACK = 1e-10;

  /** Bounds the memory of a search among many equal rows. */
  private static final int MOST_WAITING = 1024;

  private static final Comparator<Waiting> LIKELIEST_FIRST =
      Comparator.comparingDouble(Waiting::leastKey);

  private final Segment segment;
  private final Geometry geometry;
  private final double[] mean;
  private final double meanLength;

  /** The segment's row at each place of the copy, and its bias about the mean. */
  private final int[] order;

  private final double[] biases;
  private final Rounding[] roundings;
  private final double[] leastBiases;
  private final ByteMatrix bytes;

  Sieve(Segment segment, Geometry geometry) {
    this.segment = segment;
    this.geometry = geometry;
    int size = segment.size();
    int columns = segment.rows.columns();
    int tiles = (size + TILE - 1) / TILE;
    mean = roughMean(segment.rows, geometry);
    meanLength = Math.sqrt(Rounding.dot(mean, mean));
    double[] byRow = new double[size];
    Parallel.forEach(
        tiles,
        tile -> {
          double[] x = new double[columns];
          for (int row = tile * TILE; row < end(tile); row++) {
            geometry.map(segment.rows.row(row), x);
            byRow[row] =
                geometry.bias(Rounding.dot(x, x)) - Rounding.dot(mean, x) + meanLength * meanLength;
          }
        });
    order = roughOrder(byRow);
    biases = Arrays.stream(order).mapToDouble(row -> byRow[row]).toArray();
    leastBiases = new double[tiles];
    Arrays.setAll(
        leastBiases, tile -> Arrays.stream(biases, tile * TILE, end(tile)).min().orElseThrow());
    roundings = new Rounding[tiles];
    bytes = new ByteMatrix(size, columns, TILE, this::roundTile);
  }

  private static double[] roughMean(Matrix rows, Geometry geometry) {
    int count = Math.min(rows.rows(), TILE);
    double[] mean = new double[rows.columns()];
    double[] x = new double[mean.length];
    for (int i = 0; i < count; i++) {
      geometry.map(rows.row(i * (rows.rows() / count)), x);
      Arrays.setAll(mean, j -> mean[j] + x[j] / count);
    }
    return mean;
  }

  /** Sorts the places by their values as floats, with each place packed beside its value. */
  private static int[] roughOrder(double[] values) {
    long[] packed = new long[values.length];
    for (int i = 0; i < values.length; i++) {
      int bits = Float.floatToIntBits((float) values[i]);
      packed[i] = ((long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << Integer.SIZE) | i;
    }
    Arrays.sort(packed);
    return Arrays.stream(packed).mapToInt(entry -> (int) entry).toArray();
  }

  private byte[][] roundTile(int tile) {
    double[][] vectors = new double[end(tile) - tile * TILE][mean.length];
    for (int i = 0; i < vectors.length; i++) {
      geometry.map(segment.rows.row(order[tile * TILE + i]), vectors[i]);
      subtractMean(vectors[i]);
    }
    byte[][] rounded = new byte[vectors.length][mean.length];
    roundings[tile] = Rounding.of(vectors, rounded);
    return rounded;
  }

  private void subtractMean(double[] vector) {
    for (int j = 0; j < vector.length; j++) {
      vector[j] -= mean[j];
    }
  }

  private int end(int tile) {
    return Math.min(segment.size(), (tile + 1) * TILE);
  }

  /** Shows each search those rows of one of several equal parts that could get on its list. */
  void sift(Shortlist[] searches, int part, int parts) {
    int tiles = roundings.length;
    // Parts interleave, since the likeliest rows come first and every part should meet some early.
    int span = Math.max(1, Math.min(PRODUCTS / (TILE * searches.length), tiles / (8 * parts)));
    byte[][] rounded = new byte[searches.length][mean.length];
    Probe[] probes = new Probe[searches.length];
    Arrays.setAll(probes, p -> new Probe(searches[p], rounded[p]));
    try (ByteMatrix.Multiplier multiplier = bytes.multiplier(rounded, span * TILE)) {
      Pass pass = new Pass(probes, multiplier);
      for (int first = part * span; first < tiles; first += parts * span) {
        int last = Math.min(tiles, first + span) - 1;
        multiplier.multiply(first * TILE, end(last));
        for (int tile = first; tile <= last; tile++) {
          pass.siftTile(tile, first * TILE);
        }
      }
    }
    for (Probe probe : probes) {
      probe.examineWaiting();
    }
  }

  /** A row that could get on a list, and the least that its key can be. */
  private record Waiting(int row, double leastKey) {}

  /**
   * One search's way through the tiles. Rows wait to be measured exactly, since the estimates of
   * later ones rule most of them out.
   */
  private final class Probe {
    private final Shortlist search;
    private final Rounding rounding;
    private final double squaredLength;
    private final double withMean;

    /** The best rows by the most that their keys can be. */
    private final Shortlist estimated;

    private final List<Waiting> waiting = new ArrayList<>();

    /** No row with a greater key can get on the list. */
    private double reach;

    /** For the present tile: what a product of 1 stands for, and the most that a key can be off. */
    private double unit;

    private double margin;

    Probe(Shortlist search, byte[] rounded) {
      this.search = search;
      double[] q = new double[mean.length];
      geometry.map(search.probe(), q);
      squaredLength = Rounding.dot(q, q);
      withMean = Rounding.dot(q, mean);
      subtractMean(q);
      rounding = Rounding.of(new double[][] {q}, new byte[][] {rounded});
      estimated = search.blank();
      reach = geometry.key(search.reach(), squaredLength);
    }

    /** Turns to a tile. Returns the least product with which a row of it could be within reach. */
    double enter(int tile) {
      Rounding rows = roundings[tile];
      double magnitude = 2 * meanLength + rounding.length() + rows.length();
      margin = rounding.errorOfProduct(rows) + SLACK * magnitude * magnitude;
      unit = rounding.unit() * rows.unit();
      return (leastBiases[tile] - withMean - reach - margin) / unit;
    }

    void meet(int place, double product) {
      double key = biases[place] - withMean - unit * product;
      if (key - margin <= reach) {
        admit(order[place], key);
      }
    }

    private void admit(int row, double key) {
      waiting.add(new Waiting(row, key - margin));
      estimated.offer(row, segment.labels[row], key + margin);
      reach = Math.min(reach, estimated.reach());
      if (waiting.size() == MOST_WAITING) {
        examineWaiting();
      }
    }

    void examineWaiting() {
      waiting.removeIf(one -> one.leastKey > reach);
      waiting.sort(LIKELIEST_FIRST);
      for (Waiting next : waiting) {
        if (next.leastKey <= reach) {
          search.examine(segment, next.row);
          reach = Math.min(reach, geometry.key(search.reach(), squaredLength));
        }
      }
      waiting.clear();
    }
  }

  private final class Pass {
    private final Probe[] probes;
    private final ByteMatrix.Multiplier multiplier;
    private final int rowsAtOnce;
    private final int[] products;
    private final int[] thresholds;

    /** 1 for a product that may reach its threshold, and else 0. */
    private final int[] passed;

    private final int[] zeros;
    private int steps;

    Pass(Probe[] probes, ByteMatrix.Multiplier multiplier) {
      this.probes = probes;
      this.multiplier = multiplier;
      rowsAtOnce = Math.max(1, TESTED / probes.length);
      products = new int[rowsAtOnce * probes.length];
      thresholds = new int[products.length];
      passed = new int[products.length];
      zeros = new int[products.length];
    }

    void siftTile(int tile, int firstMultiplied) {
      int count = probes.length;
      for (int place = tile * TILE; place < end(tile); place += rowsAtOnce) {
        // At first the probes' reach shrinks quickly, so the thresholds follow it within a tile.
        if (Integer.bitCount(++steps) == 1 || place == tile * TILE) {
          setThresholds(tile);
        }
        int rows = Math.min(rowsAtOnce, end(tile) - place);
        multiplier.read(place - firstMultiplied, place - firstMultiplied + rows, products);
        int length = rows * count;
        compare(length);
        for (int i = next(0, length); i < length; i = next(i + 1, length)) {
          probes[i % count].meet(
              place + i / count, (double) products[i] - multiplier.offset(i % count));
        }
      }
    }

    private void setThresholds(int tile) {
      for (int p = 0; p < probes.length; p++) {
        // The cast saturates, so an infinite reach lets every product through.
        thresholds[p] = (int) Math.floor(probes[p].enter(tile) + multiplier.offset(p));
      }
      for (int filled = probes.length; filled < thresholds.length; filled *= 2) {
        System.arraycopy(
            thresholds, 0, thresholds, filled, Math.min(filled, thresholds.length - filled));
      }
    }

    /** With no branch, so that it is vectorised. Halves cannot overflow, and lose no product. */
    private void compare(int length) {
      for (int i = 0; i < length; i++) {
        passed[i] = 1 + (((products[i] >> 1) - (thresholds[i] >> 1)) >> 31);
      }
    }

    private int next(int from, int to) {
      int skipped = Arrays.mismatch(passed, from, to, zeros, from, to);
      return skipped < 0 ? to : from + skipped;
    }
  }
}
