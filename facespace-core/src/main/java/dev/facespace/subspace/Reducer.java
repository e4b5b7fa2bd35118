package dev.facespace.subspace;

import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;

/**
 * A way to find a few axes that describe samples. Labels are any numbers from 0 up, one for each
 * sample. Implementations are immutable and thread-safe, and the same input gives the same result.
 */
public interface Reducer {
  Subspace fit(Samples samples, int[] labels);

  /** Fits to sums, which may have been gathered in batches or on several machines. */
  Subspace fit(Sums sums);

  /**
   * Fits to samples that need not fit in memory. One pass is enough, and gives the same result as a
   * fit in memory, if their {@link Sums} fit in {@link Batches#memory}. Otherwise it takes several.
   */
  Subspace fit(Batches batches);

  /**
   * The weights of all samples in the space that is fitted to the training rows alone. They equal
   * {@code fit(training rows).project(samples)} up to each axis's sign, but come from the samples'
   * remembered Gram matrix, so the folds of a cross-validation share most of their work.
   */
  Matrix coordinates(Samples samples, int[] labels, int[] training);
}
