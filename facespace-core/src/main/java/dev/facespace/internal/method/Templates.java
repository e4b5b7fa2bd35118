package dev.facespace.internal.method;

import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;

/** Arithmetic on templates, one a row, that the joined spaces share. */
final class Templates {
  private Templates() {}

  /** The samples' directions in a discriminant space. */
  static Matrix directions(Subspace space, Samples samples) {
    return directions(space.project(samples), space.weightVariances());
  }

  /** The directions of all rows, given their weights in the space of the training rows. */
  static Matrix directions(Matrix weights, int[] training) {
    return directions(weights, variances(weights.selectRows(training)));
  }

  /**
   * Gives each axis the same variance, and then each row a length of nearly 1.
   *
   * <p>With more features than pictures, any labels can be told apart, so how well an axis does so
   * says little. Equal variances put the labels equally far from one another instead, and a probe
   * goes by what is peculiar to each. With few axes, a probe near the origin has a direction by
   * mere chance, so it stays short.
   */
  private static Matrix directions(Matrix weights, double[] variances) {
    double[] scales = new double[weights.columns()];
    Arrays.setAll(scales, axis -> variances[axis] > 0 ? 1 / Math.sqrt(variances[axis]) : 0);
    float[] values = new float[weights.rows() * scales.length];
    for (int row = 0, next = 0; row < weights.rows(); row++) {
      float[] own = weights.row(row);
      for (int axis = 0; axis < scales.length; axis++) {
        values[next++] = (float) (own[axis] * scales[axis]);
      }
    }
    Matrix even = Matrix.of(weights.rows(), scales.length, values);
    return even.withRowsScaled(row -> 1 / Math.sqrt(even.squaredLength(row) + 1));
  }

  /** The variance of each column. */
  static double[] variances(Matrix templates) {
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
