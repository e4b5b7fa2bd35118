package dev.facespace.match;

import dev.facespace.internal.linalg.Vectors;

/** The built-in distances that need no settings. All sum in double precision. */
enum BuiltInDistance implements Distance {
  EUCLIDEAN,
  COSINE,
  L1,
  CHI_SQUARE,
  NEGATED_INNER_PRODUCT;

  @Override
  public double between(float[] a, float[] b) {
    requireLength(a.length, b.length);
    return switch (this) {
      case EUCLIDEAN -> euclidean(a, b);
      case COSINE -> cosine(a, b);
      case L1 -> l1(a, b);
      case CHI_SQUARE -> chiSquare(a, b);
      case NEGATED_INNER_PRODUCT -> 0 - Vectors.dot(a, b);
    };
  }

  static void requireLength(int given, int needed) {
    if (given != needed) {
      throw new IllegalArgumentException(
          "A vector of " + given + " values cannot be compared with one of " + needed + ".");
    }
  }

  private static double euclidean(float[] a, float[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      double difference = (double) a[j] - b[j];
      sum += difference * difference;
    }
    return Math.sqrt(sum);
  }

  private static double cosine(float[] a, float[] b) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (int j = 0; j < a.length; j++) {
      double x = a[j];
      double y = b[j];
      ab += x * y;
      aa += x * x;
      bb += y * y;
    }
    return aa * bb > 0 ? Math.min(2, Math.max(0, 1 - ab / Math.sqrt(aa * bb))) : 1;
  }

  private static double l1(float[] a, float[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      sum += Math.abs((double) a[j] - b[j]);
    }
    return sum;
  }

  private static double chiSquare(float[] a, float[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      double difference = (double) a[j] - b[j];
      sum += difference * difference / (Double.MIN_NORMAL + Math.abs(a[j]) + Math.abs(b[j]));
    }
    return sum;
  }
}
