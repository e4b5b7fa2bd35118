package dev.facespace.subspace;

import dev.facespace.FacespaceException;
import dev.facespace.internal.linalg.DoubleMatrix;
import dev.facespace.internal.linalg.Gram;
import dev.facespace.internal.linalg.Symmetric;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some training rows among all samples, seen only through their Gram matrix. */
final class Fold {
  /** The largest Gram or scatter matrix that is formed in memory. */
  static final int LARGEST_MATRIX = 15_000;

  private final Gram all;
  private final int count;
  private final int[] training;
  private final Gram.AboutMean centering;

  Fold(Samples samples, int[] training) {
    if (training.length == 0) {
      throw new FacespaceException("There are no training samples. Give at least one.");
    }
    this.all = samples.gram();
    this.count = samples.count();
    this.training = training;
    this.centering = all.select(training).centered();
  }

  /** Whether the Gram matrix of all samples is the way to fit so many of them. */
  static boolean suits(Samples samples, int training) {
    return training <= samples.dimension()
        && samples.count() <= Math.min(LARGEST_MATRIX, 4L * training + 1000);
  }

  /** The Gram matrix of the training rows, about their mean. */
  Symmetric gram() {
    return centering.matrix();
  }

  /**
   * The weights of all samples.
   *
   * @param coefficients each axis as a combination of the centred training rows
   * @param weights the training rows' weights, one axis a row
   */
  Matrix coordinates(DoubleMatrix coefficients, DoubleMatrix weights) {
    int[] place = new int[count];
    Arrays.fill(place, -1);
    for (int i = 0; i < training.length; i++) {
      place[training[i]] = i;
    }
    int[] others = IntStream.range(0, count).filter(i -> place[i] < 0).toArray();
    for (int i = 0; i < others.length; i++) {
      place[others[i]] = training.length + i;
    }
    Matrix known =
        DoubleMatrix.of(training.length, weights.rows(), (i, axis) -> weights.get(axis, i))
            .toFloats();
    Matrix projected = centering.project(all.select(others), coefficients.toFloats());
    return Matrix.stack(List.of(known, projected)).selectRows(place);
  }
}
