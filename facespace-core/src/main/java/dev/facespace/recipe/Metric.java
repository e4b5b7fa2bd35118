package dev.facespace.recipe;

import dev.facespace.internal.Internal;
import dev.facespace.internal.Text;
import dev.facespace.internal.method.NamedDistance;
import dev.facespace.match.Distance;
import java.util.Arrays;

/** The built-in ways to compare two faces' weights. */
public enum Metric {
  EUCLIDEAN,
  COSINE,
  /** Euclidean, with each axis divided by the training weights' standard deviation on it. */
  MAHALANOBIS,
  L1,
  CHI_SQUARE;

  /** The metric of this name, in any letter case: {@code cosine} or {@code chi-square}, say. */
  public static Metric named(String name) {
    return Arrays.stream(values())
        .filter(metric -> metric.toString().equalsIgnoreCase(name.replace('_', '-')))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no metric '%s'. Use one of %s."
                        .formatted(name, Arrays.toString(values()))));
  }

  /** The distance itself. */
  @Internal
  public NamedDistance distance() {
    return switch (this) {
      case EUCLIDEAN -> NamedDistance.EUCLIDEAN;
      case COSINE -> NamedDistance.COSINE;
      case MAHALANOBIS -> new NamedDistance(toString(), Distance::mahalanobis);
      case L1 -> NamedDistance.of(toString(), Distance.L1);
      case CHI_SQUARE -> NamedDistance.of(toString(), Distance.CHI_SQUARE);
    };
  }

  @Override
  public String toString() {
    return Text.key(this);
  }
}
