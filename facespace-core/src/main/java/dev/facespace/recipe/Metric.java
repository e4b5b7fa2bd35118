package dev.facespace.recipe;

import dev.facespace.match.Distance;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;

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

  public Distance distance(Supplier<double[]> variances) {
    return switch (this) {
      case EUCLIDEAN -> Distance.EUCLIDEAN;
      case COSINE -> Distance.COSINE;
      case MAHALANOBIS -> Distance.mahalanobis(variances.get());
      case L1 -> Distance.L1;
      case CHI_SQUARE -> Distance.CHI_SQUARE;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
