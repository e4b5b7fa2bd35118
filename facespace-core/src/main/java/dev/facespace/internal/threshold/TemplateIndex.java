package dev.facespace.internal.threshold;

import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.List;

/**
 * Labelled {@linkplain Impostors#templates templates}, or means of them, searched exactly. A
 * neighbour's distance is one less its similarity. Immutable.
 */
public final class TemplateIndex {
  private final Index index;

  private TemplateIndex(Index index) {
    this.index = index;
  }

  public static TemplateIndex of(Matrix templates, int[] labels) {
    return new TemplateIndex(Index.of(templates, labels, Distance.NEGATED_INNER_PRODUCT));
  }

  /** See {@link Index#nearest}. */
  public List<List<Neighbor>> nearest(Matrix templates, int k) {
    return index.nearest(Impostors.asProbes(templates), k);
  }

  /** See {@link Index#nearestLabels}. */
  public List<List<Neighbor>> nearestLabels(Matrix templates, int k) {
    return index.nearestLabels(Impostors.asProbes(templates), k);
  }
}
