package dev.facespace.internal.matcher;

import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/**
 * What PCA or LDA has found in one group of features.
 *
 * @param weights from all of some faces' features to their weights, a face a row
 * @param variances of the training faces' weights on each axis
 * @param subspace absent in a fold, which computes only the weights
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Axes(
    Function<Samples, Matrix> weights, double[] variances, Optional<Subspace> subspace) {
  public static Axes of(Subspace subspace, FeatureGroup group) {
    return new Axes(
        features -> subspace.project(group.of(features)),
        subspace.weightVariances(),
        Optional.of(subspace));
  }

  public int count() {
    return variances.length;
  }

  /**
   * The weights with the same variance on each axis, and then each row at a length of nearly 1.
   *
   * <p>With more features than pictures, any labels can be told apart, so how well an axis does so
   * says little. Equal variances put the labels equally far from one another instead, and a probe
   * goes by what is peculiar to each. With few axes, a probe near the origin has a direction by
   * mere chance, so it stays short.
   */
  public Matrix directions(Samples features) {
    Matrix plain = weights.apply(features);
    double[] scales = Arrays.stream(variances).map(v -> v > 0 ? 1 / Math.sqrt(v) : 0).toArray();
    float[] values = new float[plain.rows() * count()];
    for (int row = 0, next = 0; row < plain.rows(); row++) {
      for (int axis = 0; axis < scales.length; axis++) {
        values[next++] = (float) (plain.get(row, axis) * scales[axis]);
      }
    }
    Matrix even = Matrix.of(plain.rows(), count(), values);
    return even.withRowsScaled(row -> 1 / Math.sqrt(even.squaredLength(row) + 1));
  }

  /** The variance of each column. */
  public static double[] variances(Matrix templates) {
    double[] means = new double[templates.columns()];
    double[] variances = new double[templates.columns()];
    for (int row = 0; row < templates.rows(); row++) {
      float[] values = templates.row(row);
      for (int axis = 0; axis < values.length; axis++) {
        double step = values[axis] - means[axis];
        means[axis] += step / (row + 1);
        variances[axis] += step * (values[axis] - means[axis]) / templates.rows();
      }
    }
    return variances;
  }
}
