package dev.facespace.recipe;

import dev.facespace.linalg.Samples;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** One group of features among several that were joined. Thread-safe. */
final class Columns {
  /** Folds ask for the same group again and again, and the group carries its Gram matrix. */
  private final Map<Samples, Samples> remembered = Collections.synchronizedMap(new WeakHashMap<>());

  private final int from;
  private final int to;

  /** From {@code from} up to, but not including, {@code to}; never all the columns. */
  Columns(int from, int to) {
    this.from = from;
    this.to = to;
  }

  /** The group, for a projection. */
  Samples of(Samples features) {
    return features.columns(from, to);
  }

  /** The group, for a fit: the same object for as long as the features live. */
  Samples toLearnFrom(Samples features) {
    return remembered.computeIfAbsent(features, this::of);
  }
}
