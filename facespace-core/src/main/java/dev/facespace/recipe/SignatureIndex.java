package dev.facespace.recipe;

import dev.facespace.linalg.Matrix;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.List;

/** Labelled signatures. A neighbour's distance is one less its similarity. Immutable. */
public final class SignatureIndex {
  private final Index index;

  SignatureIndex(Index index) {
    this.index = index;
  }

  public int size() {
    return index.size();
  }

  /** See {@link Index#nearest}. */
  public List<List<Neighbor>> nearest(Matrix signatures, int k) {
    return index.nearest(signatures, k);
  }

  /** See {@link Index#nearestLabels}. */
  public List<List<Neighbor>> nearestLabels(Matrix signatures, int k) {
    return index.nearestLabels(signatures, k);
  }
}
