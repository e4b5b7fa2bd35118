package dev.facespace.feature;

import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.apache.commons.math3.util.MathArrays;

/** Pictures whose features are obvious, and ways to compare features. */
final class Drawings {
  private Drawings() {}

  /** A square picture from a function of x and y, which are 0 at its centre. */
  static Image draw(int side, DoubleBinaryOperator level) {
    float[] values = new float[side * side];
    double middle = (side - 1) / 2.0;
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        values[y * side + x] = (float) level.applyAsDouble(x - middle, y - middle);
      }
    }
    return Plane.of(side, side, values).toImage();
  }

  /** A wave that runs at this angle from the x axis. */
  static Image stripes(double wavelength, double degrees, double phase) {
    double cos = Math.cos(Math.toRadians(degrees));
    double sin = Math.sin(Math.toRadians(degrees));
    return draw(
        64, (x, y) -> 128 + 100 * Math.cos(2 * Math.PI * (x * cos + y * sin) / wavelength + phase));
  }

  /** Grey levels from 20 to 99, which leaves room to brighten them. */
  static Image noise(long seed) {
    Random random = new Random(seed);
    return draw(64, (x, y) -> 20 + random.nextInt(80));
  }

  static Image relevelled(Image grey, IntUnaryOperator change) {
    byte[] pixels = grey.pixels();
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) change.applyAsInt(pixels[i] & 0xff);
    }
    return Image.grey(grey.width(), grey.height(), pixels);
  }

  /** The Euclidean distance between two pictures' features. */
  static double apart(FeatureExtractor extractor, Image one, Image other) {
    return MathArrays.distance(doubles(extractor.extract(one)), doubles(extractor.extract(other)));
  }

  static double[] doubles(float[] values) {
    double[] doubles = new double[values.length];
    Arrays.setAll(doubles, i -> values[i]);
    return doubles;
  }

  static int largestAt(float[] values) {
    int largest = 0;
    for (int i = 1; i < values.length; i++) {
      largest = values[i] > values[largest] ? i : largest;
    }
    return largest;
  }
}
