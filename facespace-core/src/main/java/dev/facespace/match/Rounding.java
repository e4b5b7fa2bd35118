package dev.facespace.match;

/**
 * How some vectors were rounded to signed bytes.
 *
 * @param unit what a byte of 1 stands for
 * @param length no vector is longer than this
 * @param error no vector is farther than this from its rounded form
 */
record Rounding(double unit, double length, double error) {
  /** Rounds vectors into the given rows of bytes, with one unit for all. */
  static Rounding of(double[][] vectors, byte[][] into) {
    double largest = 1e-100;
    for (double[] vector : vectors) {
      for (double value : vector) {
        if (Math.abs(value) > largest) {
          largest = Math.abs(value);
        }
      }
    }
    double factor = Byte.MAX_VALUE / largest;
    double squaredLength = 0;
    double squaredError = 0;
    for (int i = 0; i < vectors.length; i++) {
      squaredLength = Math.max(squaredLength, dot(vectors[i], vectors[i]));
      squaredError = Math.max(squaredError, round(vectors[i], factor, into[i]));
    }
    return new Rounding(1 / factor, Math.sqrt(squaredLength), Math.sqrt(squaredError) / factor);
  }

  /** Returns the squared error, in units. */
  private static double round(double[] vector, double factor, byte[] into) {
    double squares = 0;
    for (int j = 0; j < vector.length; j++) {
      double exact = vector[j] * factor;
      double whole = Math.rint(exact);
      into[j] = (byte) whole;
      squares += (exact - whole) * (exact - whole);
    }
    return squares;
  }

  /** The most that rounding can change an inner product, by the Cauchy-Schwarz inequality. */
  double errorOfProduct(Rounding other) {
    return length * other.error + error * (other.length + other.error);
  }

  static double dot(double[] a, double[] b) {
    double even = 0;
    double odd = a.length % 2 == 0 ? 0 : a[a.length - 1] * b[a.length - 1];
    for (int j = 0; j < a.length - 1; j += 2) {
      even += a[j] * b[j];
      odd += a[j + 1] * b[j + 1];
    }
    return even + odd;
  }
}
