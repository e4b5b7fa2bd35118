package dev.facespace.subspace;

import dev.facespace.linalg.Samples;
import java.io.Serializable;
import java.util.function.BiConsumer;

/**
 * Labelled samples that need not fit in memory, and can be read several times. Every pass must give
 * the same samples. Batches of a few hundred to a few thousand samples work best.
 */
@FunctionalInterface
public interface Batches {
  /** Makes one pass, and hands each batch with its labels to the reader, one batch at a time. */
  void forEach(BiConsumer<Samples, int[]> reader);

  /** Makes one pass and adds it up. A cluster overrides this to work where the samples are. */
  default <T extends Serializable> T total(Tally<T> tally) {
    T total = tally.zero();
    forEach((samples, labels) -> tally.add(total, samples, labels));
    return total;
  }

  /** The bytes of heap that a running total may take, which decides the route of a fit. */
  default long memory() {
    return Runtime.getRuntime().maxMemory() / 3;
  }
}
