package dev.facespace.subspace;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Require;
import dev.facespace.internal.linalg.Scatter;
import dev.facespace.linalg.Samples;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * All that PCA and LDA need to know of any number of samples: their count, sum and scatter, and
 * each class's count and sum. It takes 4 D² + 8 C D bytes. For byte samples the sums are exact
 * integers, so neither batching nor the order of merging changes a fit. Not thread-safe.
 */
public final class Sums implements Serializable {
  private static final long serialVersionUID = 1L;

  private final ClassSums classes = new ClassSums();
  private @Nullable Scatter scatter;

  /** Adds samples without labels, which is enough for PCA. */
  public Sums add(Samples samples) {
    if (scatter != null) {
      scatter.add(samples);
    } else if (samples.count() > 0) {
      scatter = Scatter.of(samples);
    }
    return this;
  }

  public Sums add(Samples samples, int[] labels) {
    requireLabels(labels, samples.count());
    add(samples);
    classes.add(samples, labels);
    return this;
  }

  /** Adds other sums, which are not to be used afterwards. */
  public Sums merge(Sums other) {
    if (scatter == null) {
      scatter = other.scatter;
    } else if (other.scatter != null) {
      scatter.merge(other.scatter);
    }
    classes.merge(other.classes);
    return this;
  }

  /** The number of samples added. */
  public long count() {
    return scatter == null ? 0 : scatter.count();
  }

  Scatter scatter() {
    if (scatter == null) {
      throw new FacespaceException("There are no samples to fit. Give at least one.");
    }
    return scatter;
  }

  ClassSums classes() {
    return classes;
  }

  /** Whether every sample is in the class sums. */
  boolean isLabelled() {
    return classes.samples() == count();
  }

  /** Checks that there is one label, of 0 or more, for each sample. */
  static void requireLabels(int[] labels, int samples) {
    if (labels.length != samples) {
      throw new IllegalArgumentException(
          "There are " + labels.length + " labels for " + samples + " samples; each needs one.");
    }
    for (int label : labels) {
      Require.atLeast("label", label, 0);
    }
  }
}
