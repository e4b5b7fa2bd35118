package dev.facespace.internal.matcher;

import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;
import dev.facespace.internal.Lazy;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Tally;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The part of a face's features that one of several joined extractors gave. Thread-safe. */
public final class FeatureGroup {
  /** All of the features. */
  public static final FeatureGroup ALL = new FeatureGroup(() -> 0, () -> Integer.MAX_VALUE);

  /** Folds ask for the same group again and again, and the group carries its Gram matrix. */
  private final Map<Samples, Samples> remembered = Collections.synchronizedMap(new WeakHashMap<>());

  /** Lazy, because measuring an extractor loads the picture library. */
  private final Supplier<Integer> from;

  private final Supplier<Integer> to;

  private FeatureGroup(Supplier<Integer> from, Supplier<Integer> to) {
    this.from = from;
    this.to = to;
  }

  /** What the extractor gives when it stands first in a join. */
  public static FeatureGroup first(FeatureExtractor extractor) {
    return new FeatureGroup(() -> 0, () -> 0).next(extractor);
  }

  /** What the extractor gives when it is joined after this group. */
  public FeatureGroup next(FeatureExtractor extractor) {
    return new FeatureGroup(
        to, new Lazy<>(() -> to.get() + extractor.extract(Image.grey(1, 1, new byte[1])).length));
  }

  /** All that follows this group. */
  public FeatureGroup rest() {
    return new FeatureGroup(to, ALL.to);
  }

  public Samples of(Samples features) {
    return features.columns(from.get(), Math.min(to.get(), features.dimension()));
  }

  /** The same object for as long as the features live, so that fits share its Gram matrix. */
  Samples toLearnFrom(Samples features) {
    return equals(ALL) ? features : remembered.computeIfAbsent(features, this::of);
  }

  Batches of(Batches all) {
    return equals(ALL)
        ? all
        : new Batches() {
          @Override
          public void forEach(BiConsumer<Samples, int[]> reader) {
            all.forEach((features, labels) -> reader.accept(of(features), labels));
          }

          @Override
          public <T extends Serializable> T total(Tally<T> tally) {
            return all.total(new Narrowed<>(tally, from.get(), to.get()));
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
}
