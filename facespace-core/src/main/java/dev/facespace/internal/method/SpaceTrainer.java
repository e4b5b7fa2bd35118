package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Batches;

/** Learns a {@link Space} from labelled features. Labels are small integers, with gaps in folds. */
public interface SpaceTrainer {
  /** Templates, and the distance that compares them. */
  record Placement(Matrix templates, Distance distance) {}

  Space fit(Samples features, int[] labels);

  /** Fits to features that need not fit in memory. A sample of them is at hand for small things. */
  Space fit(Batches all, Samples sample, int[] sampleLabels);

  /**
   * The templates of all rows in the space that the training rows alone give. Folds call this, so
   * it should work from the remembered Gram matrix.
   */
  Placement place(Samples features, int[] labels, int[] training);

  /** Reads what {@link Space#write} wrote. */
  Space read(BinaryReader in);

  /** The stage and its settings, in a few words for {@code info}. */
  String describe();
}
