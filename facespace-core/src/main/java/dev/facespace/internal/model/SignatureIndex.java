package dev.facespace.internal.model;

import dev.facespace.internal.threshold.Impostors;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.List;

/** Labelled signatures. A neighbour's distance is one less its similarity. Immutable. */
public final class SignatureIndex {
  private final Impostors impostors;
  private final Index index;

  public SignatureIndex(Impostors impostors, Matrix signatures, int[] labels) {
    this.impostors = impostors;
    this.index = Index.of(impostors.templates(signatures), labels, Distance.NEGATED_INNER_PRODUCT);
  }

  public int size() {
    return index.size();
  }

  /** See {@link Index#nearest}. */
  public List<List<Neighbor>> nearest(Matrix signatures, int k) {
    return index.nearest(Impostors.asProbes(impostors.templates(signatures)), k);
  }

  /** See {@link Index#nearestLabels}. */
  public List<List<Neighbor>> nearestLabels(Matrix signatures, int k) {
    return index.nearestLabels(Impostors.asProbes(impostors.templates(signatures)), k);
  }
}
