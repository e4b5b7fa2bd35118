package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Subspace;
import java.util.Optional;

/** A fitted map from features to templates, the vectors that are compared. Thread-safe. */
public interface Space {
  /** One template for each row. */
  Matrix project(Samples features);

  /** The templates to keep for the training faces, which may make use of their labels. */
  default Matrix projectTraining(Samples features, int[] labels) {
    return project(features);
  }

  Distance distance();

  /** The length of a template. */
  int components();

  /**
   * By how many deviations the features beside the signature agree more than those of two
   * strangers.
   */
  default double corroboration(float[] probe, float[] template) {
    return 0;
  }

  /** Where a probe's template holds its signature unchanged. */
  default Optional<Columns> signatureColumns() {
    return Optional.empty();
  }

  /** Largest first. */
  double[] eigenvalues();

  /** The subspace, if this space is a single one over all the features. */
  Optional<Subspace> subspace();

  void write(BinaryWriter out);
}
