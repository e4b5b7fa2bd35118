package dev.facespace.internal.method;

import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Tally;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;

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

  int from() {
    return from;
  }

  int to() {
    return to;
  }

  /** The group, for a projection. */
  Samples of(Samples features) {
    return features.columns(from, to);
  }

  /** The group, for a fit in passes. */
  Batches of(Batches all) {
    return new Batches() {
      @Override
      public void forEach(BiConsumer<Samples, int[]> reader) {
        all.forEach((features, labels) -> reader.accept(of(features), labels));
      }

      @Override
      public <T extends Serializable> T total(Tally<T> tally) {
        return all.total(new Narrowed<>(tally, from, to));
      }

      @Override
      public long memory() {
        return all.memory();
      }
    };
  }

  /** Cuts the group out wherever the adding is done, which may be on another machine. */
  private record Narrowed<T extends Serializable>(Tally<T> whole, int from, int to)
      implements Tally<T> {
    @Override
    public T zero() {
      return whole.zero();
    }

    @Override
    public void add(T total, Samples features, int[] labels) {
      whole.add(total, features.columns(from, to), labels);
    }

    @Override
    public void merge(T total, T other) {
      whole.merge(total, other);
    }
  }

  /** The group, for a fit: the same object for as long as the features live. */
  Samples toLearnFrom(Samples features) {
    return remembered.computeIfAbsent(features, this::of);
  }
}
