package dev.facespace.linalg;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Internal;
import dev.facespace.internal.linalg.Bytes;
import dev.facespace.internal.linalg.Centered;
import dev.facespace.internal.linalg.Gram;
import dev.facespace.internal.linalg.Products;
import dev.facespace.internal.linalg.Strips;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Samples of one dimension, one a row. They remember their Gram matrix once it is computed, and a
 * selection made after that inherits it, so that many fits to parts of the same data share the
 * cost. Immutable and thread-safe.
 */
public final class Samples {
  private final Sample[] rows;

  /** Added to every row. It keeps the digits of doubles that lie far from zero. */
  private final double[] origin;

  private final boolean bytes;
  private final Object gramLock = new Object();
  private volatile @Nullable Gram gram;

  private Samples(Sample[] rows, double[] origin) {
    for (int i = 0; i < rows.length; i++) {
      requireDimension(i, rows[i].dimension(), origin.length);
    }
    this.rows = rows;
    this.origin = origin;
    this.bytes = Arrays.stream(rows).allMatch(Sample::isBytes) && isZero(origin);
  }

  /** The samples, which are shared and not copied. */
  public static Samples of(List<Sample> rows) {
    int dimension = rows.isEmpty() ? 0 : rows.get(0).dimension();
    return new Samples(rows.toArray(new Sample[0]), new double[dimension]);
  }

  public static Samples of(float[][] rows) {
    return of(Arrays.stream(rows).map(Sample::of).toList());
  }

  public static Samples of(Matrix rows) {
    Sample[] samples = new Sample[rows.rows()];
    Arrays.setAll(samples, i -> Sample.of(rows.row(i)));
    return new Samples(samples, new double[rows.columns()]);
  }

  /** Keeps each row's difference from the first in single precision, so offsets cost no digits. */
  public static Samples of(double[][] rows) {
    int dimension = rows.length == 0 ? 0 : rows[0].length;
    boolean fitsFloats = true;
    for (int i = 0; i < rows.length; i++) {
      requireDimension(i, rows[i].length, dimension);
      for (int j = 0; j < dimension; j++) {
        Sample.requireUsable(rows[i][j], j);
        fitsFloats &= (float) rows[i][j] == rows[i][j];
      }
    }
    double[] origin = fitsFloats ? new double[dimension] : rows[0].clone();
    Sample[] samples = new Sample[rows.length];
    for (int i = 0; i < rows.length; i++) {
      float[] row = new float[dimension];
      for (int j = 0; j < dimension; j++) {
        row[j] = (float) (rows[i][j] - origin[j]);
      }
      samples[i] = fitsFloats ? Sample.of(row) : Sample.wrapping(row);
    }
    return new Samples(samples, origin);
  }

  private static void requireDimension(int row, int given, int needed) {
    if (given != needed) {
      throw new FacespaceException(
          "Sample %d has %d values and the first has %d. Give every sample the same number."
              .formatted(row + 1, given, needed));
    }
  }

  private static boolean isZero(double[] vector) {
    for (double value : vector) {
      if (value != 0) {
        return false;
      }
    }
    return true;
  }

  public int count() {
    return rows.length;
  }

  public int dimension() {
    return origin.length;
  }

  /** Whether every value is a whole number from 0 to 255, and is kept as a byte. */
  public boolean isBytes() {
    return bytes;
  }

  /** A copy of one sample's values. */
  public float[] row(int row) {
    float[] values = rows[row].toFloats();
    for (int j = 0; !bytes && j < values.length; j++) {
      values[j] = (float) (values[j] + origin[j]);
    }
    return values;
  }

  /** The given rows, in the given order. No values are copied. */
  public Samples select(int[] chosen) {
    Samples selected =
        new Samples(IntStream.of(chosen).mapToObj(i -> rows[i]).toArray(Sample[]::new), origin);
    Gram known = gram;
    selected.gram = known == null ? null : known.select(chosen);
    return selected;
  }

  /** The columns from {@code from} up to, but not including, {@code to}. */
  public Samples columns(int from, int to) {
    Objects.checkFromToIndex(from, to, dimension());
    if (to - from == dimension()) {
      return this;
    }
    Sample[] parts = Arrays.stream(rows).map(row -> row.columns(from, to)).toArray(Sample[]::new);
    return new Samples(parts, Arrays.copyOfRange(origin, from, to));
  }

  /** The samples less {@link #origin}. The caller must not change the array. */
  @Internal
  public Sample[] rows() {
    return rows;
  }

  /** What is added to every row. The caller must not change it. */
  @Internal
  public double[] origin() {
    return origin;
  }

  /** Adds one sample's values to an array of running sums. */
  @Internal
  public void addTo(double[] sums, int row) {
    rows[row].addTo(sums);
    for (int j = 0; !bytes && j < sums.length; j++) {
      sums[j] += origin[j];
    }
  }

  /** The samples less their mean. There must be at least one. */
  @Internal
  public Centered centered() {
    if (rows.length == 0) {
      throw new FacespaceException("There are no samples to fit. Give at least one.");
    }
    double[] mean = sum();
    Arrays.setAll(mean, j -> origin[j] + mean[j] / rows.length);
    return new Centered(this, mean);
  }

  /** The samples less the given point. */
  @Internal
  public Centered about(double[] center) {
    Products.requireEqual(rows.length == 0 ? center.length : dimension(), center.length);
    return new Centered(this, center.clone());
  }

  /** The sum of the rows, without the origin. */
  @Internal
  public double[] sum() {
    double[] sum = new double[dimension()];
    if (bytes) {
      Strips.forEach(sum.length, 4096, (from, to) -> Bytes.sumColumns(rows, from, to, sum));
    } else {
      for (Sample row : rows) {
        row.addTo(sum);
      }
    }
    return sum;
  }

  /** The inner products of all pairs of samples, computed on first use. */
  @Internal
  public Gram gram() {
    synchronized (gramLock) {
      Gram known = gram;
      if (known == null) {
        known = Gram.of(this);
        gram = known;
      }
      return known;
    }
  }

  /** Whether {@link #gram} has nothing left to compute. */
  @Internal
  public boolean hasGram() {
    return gram != null;
  }
}
