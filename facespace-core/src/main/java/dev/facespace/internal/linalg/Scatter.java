package dev.facespace.internal.linalg;

import dev.facespace.FacespaceException;
import dev.facespace.internal.linalg.Blas.Transpose;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The count, mean and scatter matrix AᵀA of samples that come in batches. It takes 4 D² bytes,
 * however many samples there are. For bytes the sums are exact integers, so neither batching nor
 * the order of merging changes them. Not thread-safe.
 */
public final class Scatter implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final long WAITING_BYTES = 48 << 20;

  /** Sums are taken about this point, which lies among the samples so that little cancels. */
  private final double[] origin;

  private final double[] sum;
  private final double[][] products;

  /**
   * Byte samples are multiplied so quickly that a small batch would not repay a pass over the sums.
   */
  private final List<Sample> waiting = new ArrayList<>();

  private long count;

  private Scatter(double[] origin) {
    this.origin = origin;
    sum = new double[origin.length];
    products = InnerProducts.triangle(origin.length);
  }

  /** Begins with a first batch, of at least one sample. */
  public static Scatter of(Samples samples) {
    if (samples.count() == 0) {
      throw new FacespaceException("There are no samples to fit. Give at least one.");
    }
    double[] origin =
        samples.isBytes()
            ? InnerProducts.middle(samples.dimension())
            : new double[samples.dimension()];
    if (!samples.isBytes()) {
      samples.addTo(origin, 0);
    }
    Scatter scatter = new Scatter(origin);
    scatter.add(samples);
    return scatter;
  }

  public void add(Samples samples) {
    Centered centered = samples.about(origin);
    if (samples.count() == 0) {
      return;
    }
    if (samples.isBytes() && Arrays.equals(origin, InnerProducts.middle(origin.length))) {
      for (Sample sample : samples.rows()) {
        waiting.add(sample);
        if ((long) waiting.size() * (origin.length + 64) >= WAITING_BYTES) {
          flush();
        }
      }
    } else {
      InnerProducts.add(centered, Transpose.AT_B, Element.DOUBLE, products);
    }
    double[] added = samples.sum();
    for (int j = 0; j < added.length; j++) {
      sum[j] += added[j] + samples.count() * (samples.origin()[j] - origin[j]);
    }
    count += samples.count();
  }

  private void flush() {
    if (!waiting.isEmpty()) {
      InnerProducts.addExactly(Samples.of(waiting), Transpose.AT_B, products);
      waiting.clear();
    }
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    flush();
    out.defaultWriteObject();
  }

  /** Adds the samples that another has summed. */
  public void merge(Scatter other) {
    Products.requireEqual(other.origin.length, origin.length);
    other.flush();
    double[] shift = new double[origin.length];
    Arrays.setAll(shift, j -> other.origin[j] - origin[j]);
    for (int i = 0; i < sum.length; i++) {
      double moved = other.sum[i] + other.count * shift[i];
      for (int j = 0; j <= i; j++) {
        products[i][j] += other.products[i][j] + moved * shift[j] + shift[i] * other.sum[j];
      }
    }
    Arrays.setAll(sum, j -> sum[j] + other.sum[j] + other.count * shift[j]);
    count += other.count;
  }

  public int dimension() {
    return origin.length;
  }

  public long count() {
    return count;
  }

  public double[] mean() {
    double[] mean = new double[sum.length];
    Arrays.setAll(mean, j -> origin[j] + sum[j] / count);
    return mean;
  }

  /** The scatter about the mean. It is a view, valid until more samples are added. */
  public Symmetric matrix() {
    flush();
    double[] diagonal = new double[sum.length];
    double uncentered = 0;
    for (int i = 0; i < sum.length; i++) {
      uncentered += products[i][i];
      diagonal[i] = Math.max(0, products[i][i] - sum[i] / count * sum[i]);
    }
    return new Symmetric(
        diagonal,
        Symmetric.ROUNDING * uncentered,
        (i, row) -> {
          double mean = sum[i] / count;
          for (int j = 0; j < i; j++) {
            row[j] = products[i][j] - mean * sum[j];
          }
        });
  }
}
