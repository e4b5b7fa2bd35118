package dev.facespace.subspace;

import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;

/**
 * A way to find a few axes that describe samples. Labels are any numbers from 0 up, one for each
 * sample. Implementations are immutable and thread-safe, and the same input gives the same result.
 */
public interface Reducer {
  Subspace fit(Samples samples, int[] labels);

  /**
   * The weights of all samples in the space that is fitted to the training rows alone. They equal
   * {@code fit(training rows).project(samples)} up to each axis's sign, but come from the samples'
   * remembered Gram matrix, so the folds of a cross-validation share most of their work.
   */
  Matrix coordinates(Samples samples, int[] labels, int[] training);
}
