package dev.facespace.match;

import java.util.Optional;

/**
 * A distance written with an inner product. Once a row x and a probe q are mapped, the distance
 * rises with the key, bias(x) - q·x, which matrix products can estimate for many pairs at once.
 */
interface Geometry {
  /** Writes the mapped vector. */
  void map(float[] vector, double[] into);

  /** The bias of a mapped row with this squared length. */
  double bias(double squaredLength);

  /** The key of a row at this distance from a mapped probe with this squared length. */
  double key(double distance, double squaredLength);

  /** The geometry of a distance, if it has one. */
  static Optional<Geometry> of(Distance distance) {
    if (distance instanceof Mahalanobis scaled) {
      return Optional.of(scaled);
    }
    if (!(distance instanceof BuiltInDistance metric)) {
      return Optional.empty();
    }
    return switch (metric) {
      case EUCLIDEAN -> Optional.of((Euclidean) Geometry::widen);
      case COSINE -> Optional.of(new Angular(true));
      case NEGATED_INNER_PRODUCT -> Optional.of(new Angular(false));
      case L1, CHI_SQUARE -> Optional.empty();
    };
  }

  private static void widen(float[] vector, double[] into) {
    for (int j = 0; j < into.length; j++) {
      into[j] = vector[j];
    }
  }

  /** |q - x|² = |q|² + 2 (|x|² / 2 - q·x). */
  interface Euclidean extends Geometry {
    @Override
    default double bias(double squaredLength) {
      return squaredLength / 2;
    }

    @Override
    default double key(double distance, double squaredLength) {
      return (distance * distance - squaredLength) / 2;
    }
  }

  /** The negated inner product, or one more than that of unit vectors. */
  record Angular(boolean unit) implements Geometry {
    @Override
    public void map(float[] vector, double[] into) {
      widen(vector, into);
      double squares = unit ? Rounding.dot(into, into) : 0;
      if (squares > 0) {
        double factor = 1 / Math.sqrt(squares);
        for (int j = 0; j < into.length; j++) {
          into[j] *= factor;
        }
      }
    }

    @Override
    public double bias(double squaredLength) {
      return 0;
    }

    @Override
    public double key(double distance, double squaredLength) {
      return unit ? distance - 1 : distance;
    }
  }
}
