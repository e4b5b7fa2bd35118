package dev.facespace.subspace;

import dev.facespace.linalg.Samples;
import java.io.Serializable;

/**
 * How one pass over {@link Batches} is added up. It holds no changing state, so it can be sent to
 * other machines, each of which keeps a total of its own.
 *
 * @param <T> a running total, which is changed in place
 */
public interface Tally<T extends Serializable> extends Serializable {
  /** A new total of no samples. */
  T zero();

  void add(T total, Samples samples, int[] labels);

  /** Adds another total, which is not to be used afterwards. */
  void merge(T total, T other);
}
