package dev.facespace.internal.method;

import dev.facespace.match.Distance;
import java.util.function.Function;

/**
 * A distance, and the name under which it is shown and stored.
 *
 * @param fitted makes it from the variances of the training weights
 */
public record NamedDistance(String name, Function<double[], Distance> fitted) {
  public static final NamedDistance EUCLIDEAN = of("euclidean", Distance.EUCLIDEAN);
  public static final NamedDistance COSINE = of("cosine", Distance.COSINE);

  public static NamedDistance of(String name, Distance distance) {
    return new NamedDistance(name, variances -> distance);
  }
}
