package dev.facespace.feature;

import dev.facespace.image.Image;
import dev.facespace.image.Plane;

/**
 * A grey picture of floats, and separable filters on it. Beyond the border, the edge repeats.
 *
 * <p>Face crops are so small that a native call for each of a bank's filters, as {@link Plane}
 * makes, would cost more than the filtering. A filter here adds up whole shifted copies, because
 * the JIT compiler vectorises a loop only when all its arrays share one index.
 */
final class Surface {
  /** The direction in which a filter runs. */
  enum Direction {
    ACROSS,
    DOWN
  }

  /** The responses to a wave's cosine and sine. */
  record Quadrature(Surface even, Surface odd) {}

  /** A Gaussian is cut off at this many standard deviations. */
  private static final double REACH = 2.5;

  private final int width;
  private final int height;
  private final float[] values;

  private Surface(int width, int height, float[] values) {
    this.width = width;
    this.height = height;
    this.values = values;
  }

  /** The grey levels, 0 to 255. */
  static Surface of(Image picture) {
    return new Surface(picture.width(), picture.height(), Plane.of(picture).values());
  }

  int width() {
    return width;
  }

  int height() {
    return height;
  }

  /** The values themselves, row by row, which the caller may change. */
  float[] values() {
    return values;
  }

  /** A surface of the same size, all zero. */
  Surface blank() {
    return new Surface(width, height, new float[values.length]);
  }

  float mean() {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    return (float) (sum / values.length);
  }

  /** This less its mean. A flat picture becomes exactly zero, and stays so under any filter. */
  Surface centered() {
    float mean = mean();
    float[] out = new float[values.length];
    for (int i = 0; i < out.length; i++) {
      out[i] = values[i] - mean;
    }
    return new Surface(width, height, out);
  }

  /** This plus {@code factor} times {@code other}. */
  Surface plus(float factor, Surface other) {
    float[] added = other.values;
    float[] out = new float[values.length];
    for (int i = 0; i < out.length; i++) {
      out[i] = values[i] + factor * added[i];
    }
    return new Surface(width, height, out);
  }

  /** Each pixel replaced by the one so many steps further along an axis. */
  Surface shifted(Direction axis, int steps) {
    Surface out = blank();
    copyShifted(axis, steps, out.values);
    return out;
  }

  /** Moves the whole array at once, and then mends the border that this uncovers. */
  private void copyShifted(Direction axis, int steps, float[] out) {
    int border = Math.min(Math.abs(steps), axis == Direction.ACROSS ? width : height);
    int gap = axis == Direction.ACROSS ? border : border * width;
    System.arraycopy(values, steps > 0 ? gap : 0, out, steps > 0 ? 0 : gap, values.length - gap);
    if (axis == Direction.ACROSS) {
      int first = steps > 0 ? width - border : 0;
      int edge = steps > 0 ? width - 1 : 0;
      for (int x = first; x < first + border; x++) {
        for (int y = 0; y < height; y++) {
          out[y * width + x] = values[y * width + edge];
        }
      }
    } else {
      int first = steps > 0 ? height - border : 0;
      int edge = steps > 0 ? height - 1 : 0;
      for (int y = first; y < first + border; y++) {
        System.arraycopy(values, edge * width, out, y * width, width);
      }
    }
  }

  Surface blurred(double sigma) {
    return filtered(Direction.ACROSS, sigma, 0).even().filtered(Direction.DOWN, sigma, 0).even();
  }

  /** The responses along one axis to a wave, in radians a pixel, under a Gaussian window. */
  Quadrature filtered(Direction axis, double sigma, double frequency) {
    double[] window = window(sigma);
    Surface even = blank();
    Surface odd = blank();
    float[] ahead = new float[values.length];
    float[] behind = new float[values.length];
    addTaps(values, values, (float) window[0] / 2, 0, even.values, odd.values);
    for (int tap = 1; tap < window.length; tap++) {
      copyShifted(axis, tap, ahead);
      copyShifted(axis, -tap, behind);
      float cosine = (float) (window[tap] * Math.cos(frequency * tap));
      float sine = (float) (window[tap] * Math.sin(frequency * tap));
      addTaps(ahead, behind, cosine, sine, even.values, odd.values);
    }
    return new Quadrature(even, odd);
  }

  private static void addTaps(
      float[] ahead, float[] behind, float cosine, float sine, float[] even, float[] odd) {
    for (int i = 0; i < even.length; i++) {
      even[i] += cosine * (ahead[i] + behind[i]);
    }
    if (sine != 0) {
      for (int i = 0; i < odd.length; i++) {
        odd[i] += sine * (ahead[i] - behind[i]);
      }
    }
  }

  /** What {@link #filtered} makes of a flat picture of ones. */
  static double flatResponse(double sigma, double frequency) {
    double[] window = window(sigma);
    double sum = window[0];
    for (int tap = 1; tap < window.length; tap++) {
      sum += 2 * window[tap] * Math.cos(frequency * tap);
    }
    return sum;
  }

  /** A Gaussian of unit sum, from its centre outward. */
  private static double[] window(double sigma) {
    double[] taps = new double[1 + (int) Math.ceil(REACH * sigma)];
    double sum = -1;
    for (int tap = 0; tap < taps.length; tap++) {
      taps[tap] = Math.exp(-tap * tap / (2 * sigma * sigma));
      sum += 2 * taps[tap];
    }
    for (int tap = 0; tap < taps.length; tap++) {
      taps[tap] /= sum;
    }
    return taps;
  }
}
