package dev.facespace.subspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Random labelled tables, and comparisons of the results of fits. */
final class Tables {
  private Tables() {}

  static int[] labels(int count, int classes) {
    return IntStream.range(0, count).map(i -> 3 * (i % classes)).toArray();
  }

  /** Classes around random centres, with variance falling from column to column. */
  static double[][] random(long seed, int count, int dimension, int classes) {
    Random random = new Random(seed);
    double[][] centers = new double[classes][dimension];
    for (double[] center : centers) {
      Arrays.setAll(center, j -> random.nextGaussian());
    }
    double[][] rows = new double[count][dimension];
    for (int i = 0; i < count; i++) {
      double[] center = centers[i % classes];
      Arrays.setAll(rows[i], j -> (center[j] + random.nextGaussian()) / Math.pow(1 + j, 0.6));
    }
    return rows;
  }

  static Samples bytes(long seed, int count, int dimension, int classes) {
    double[][] rows = random(seed, count, dimension, classes);
    for (double[] row : rows) {
      Arrays.setAll(row, j -> Math.max(0, Math.min(255, Math.rint(100 + 60 * row[j]))));
    }
    return Samples.of(rows);
  }

  /** The samples in batches of 100, from a source that allows a total of so many bytes. */
  static Batches batches(Samples samples, int[] labels, long memory) {
    return new Batches() {
      @Override
      public void forEach(BiConsumer<Samples, int[]> reader) {
        for (int from = 0; from < labels.length; from += 100) {
          int to = Math.min(labels.length, from + 100);
          reader.accept(
              samples.select(IntStream.range(from, to).toArray()),
              Arrays.copyOfRange(labels, from, to));
        }
      }

      @Override
      public long memory() {
        return memory;
      }
    };
  }

  /** Each column must agree, up to its sign, within a share of its length. */
  static void assertSameColumns(Matrix actual, Matrix expected, double tolerance) {
    assertThat(actual.rows()).isEqualTo(expected.rows());
    assertThat(actual.columns()).isEqualTo(expected.columns());
    for (int j = 0; j < actual.columns(); j++) {
      double same = 0;
      double opposite = 0;
      for (int i = 0; i < actual.rows(); i++) {
        same += Math.pow(actual.get(i, j) - expected.get(i, j), 2);
        opposite += Math.pow(actual.get(i, j) + expected.get(i, j), 2);
      }
      assertThat(Math.sqrt(Math.min(same, opposite)))
          .as("column %d", j)
          .isLessThanOrEqualTo(tolerance * Math.sqrt(Math.max(same, opposite)) / 2);
    }
  }

  static void assertClose(double[] actual, double[] expected, double tolerance) {
    assertThat(actual).hasSameSizeAs(expected);
    for (int i = 0; i < actual.length; i++) {
      assertThat(Math.abs(actual[i] - expected[i]))
          .as("value %d: %s for %s", i, actual[i], expected[i])
          .isLessThanOrEqualTo(tolerance * Math.abs(expected[i]));
    }
  }

  static void assertOrthonormal(Matrix basis) {
    Matrix products = basis.timesTransposed(basis);
    double worst = 0;
    for (int i = 0; i < basis.rows(); i++) {
      for (int j = 0; j < basis.rows(); j++) {
        worst = Math.max(worst, Math.abs(products.get(i, j) - (i == j ? 1 : 0)));
      }
    }
    assertThat(worst).isLessThan(1e-4);
  }

  static double[] variances(Matrix weights) {
    return IntStream.range(0, weights.columns())
        .mapToDouble(
            j ->
                IntStream.range(0, weights.rows())
                    .mapToDouble(i -> Math.pow(weights.get(i, j), 2))
                    .average()
                    .orElseThrow())
        .toArray();
  }
}
