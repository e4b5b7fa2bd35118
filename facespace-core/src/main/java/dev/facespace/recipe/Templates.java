package dev.facespace.recipe;

import dev.facespace.linalg.Matrix;

/** Arithmetic on templates, one a row, that the joined spaces share. */
final class Templates {
  private Templates() {}

  /**
   * Brings discriminant weights to a length of 1, so that groups can be weighed against each other.
   * A training face's squared length is about the number of axes. With few axes, a face near the
   * origin has a direction by mere chance, so it stays short.
   */
  static Matrix directions(Matrix weights) {
    return weights.withRowsScaled(row -> 1 / Math.sqrt(weights.squaredLength(row) + 1));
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
