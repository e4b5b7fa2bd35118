package dev.facespace.internal.linalg;

/** Arithmetic on single vectors, which are too short to repay a native call. */
public final class Vectors {
  private Vectors() {}

  /**
   * The inner product of the first so many values, in double precision. Four sums run side by side,
   * since the processor cannot overlap the steps of one.
   */
  public static double dot(float[] a, float[] b, int length) {
    double first = 0;
    double second = 0;
    double third = 0;
    double fourth = 0;
    int j = 0;
    for (; j < length - 3; j += 4) {
      first += (double) a[j] * b[j];
      second += (double) a[j + 1] * b[j + 1];
      third += (double) a[j + 2] * b[j + 2];
      fourth += (double) a[j + 3] * b[j + 3];
    }
    for (; j < length; j++) {
      first += (double) a[j] * b[j];
    }
    return (first + second) + (third + fourth);
  }

  public static double dot(float[] a, float[] b) {
    return dot(a, b, a.length);
  }
}
