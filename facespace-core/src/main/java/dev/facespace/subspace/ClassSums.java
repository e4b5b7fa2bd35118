package dev.facespace.subspace;

import dev.facespace.internal.linalg.DoubleMatrix;
import dev.facespace.linalg.Samples;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** The count and the sum of each class's samples. Exact for bytes. Not thread-safe. */
final class ClassSums implements Serializable {
  private static final long serialVersionUID = 1L;

  private final TreeMap<Integer, Sum> byLabel = new TreeMap<>();

  private static final class Sum implements Serializable {
    private static final long serialVersionUID = 1L;

    final double[] values;
    long count;

    Sum(int dimension) {
      values = new double[dimension];
    }
  }

  void add(Samples samples, int[] labels) {
    for (int i = 0; i < labels.length; i++) {
      Sum sum = byLabel.computeIfAbsent(labels[i], label -> new Sum(samples.dimension()));
      samples.addTo(sum.values, i);
      sum.count++;
    }
  }

  void merge(ClassSums other) {
    other.byLabel.forEach(
        (label, added) -> {
          Sum sum = byLabel.putIfAbsent(label, added);
          if (sum != null) {
            Arrays.setAll(sum.values, j -> sum.values[j] + added.values[j]);
            sum.count += added.count;
          }
        });
  }

  void clear() {
    byLabel.clear();
  }

  int count() {
    return byLabel.size();
  }

  long samples() {
    return byLabel.values().stream().mapToLong(sum -> sum.count).sum();
  }

  /** Each class's mean less the mean of all, times the root of its size. */
  DoubleMatrix weightedMeans(double[] mean) {
    List<Sum> sums = List.copyOf(byLabel.values());
    return DoubleMatrix.byRows(
        sums.size(),
        mean.length,
        (c, row) -> {
          Sum sum = sums.get(c);
          double weight = Math.sqrt((double) sum.count);
          for (int j = 0; j < row.length; j++) {
            row[j] = weight * (sum.values[j] / sum.count - mean[j]);
          }
        });
  }
}
