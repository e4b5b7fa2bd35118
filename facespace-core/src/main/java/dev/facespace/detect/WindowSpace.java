package dev.facespace.detect;

import static dev.facespace.internal.linalg.Vectors.dot;

import dev.facespace.image.Plane;
import dev.facespace.image.Size;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;

/**
 * A subspace of small windows that measures every window of a picture by correlation. Immutable.
 *
 * <p>Shading is removed, and each window is brought to the training pictures' contrast. Otherwise
 * flat, dark and smoothly shaded places, which a subspace reconstructs well, would lie nearest.
 */
final class WindowSpace {
  /** Larger training pictures are shrunk to about this many pixels. */
  private static final double AREA = 600;

  /** Each costs one correlation with the whole picture. */
  private static final int AXES = 12;

  /** What a Gaussian blur of this many pixels leaves of a picture is its shading. */
  private static final double SHADING = 4;

  /** The most of the given subspace's axes that are shrunk to find the template's own. */
  private static final int SOURCE_AXES = 100;

  /** Contrast is raised by at most this factor; what then still lacks counts as error. */
  private static final double MOST_GAIN = 2.5;

  private final Size size;

  /** Its mean and axes each sum to 0, so they are blind to brightness. */
  private final Subspace space;

  /** A training picture's expected squared length, shading removed. */
  private final double energy;

  WindowSpace(Subspace source, Size sourceSize) {
    double shrink = Math.min(1, Math.sqrt(AREA / sourceSize.area()));
    size =
        new Size(
            (int) Math.max(1, Math.rint(sourceSize.width() * shrink)),
            (int) Math.max(1, Math.rint(sourceSize.height() * shrink)));
    Subspace all = Pca.keepingVariance(0.999).fit(standIns(source, sourceSize));
    space = all.truncated(AXES);
    energy = dot(all.mean(), all.mean()) + all.totalVariance();
  }

  /**
   * Shrunken axes are no longer orthogonal, so the small subspace is fitted anew: to a pair of
   * pictures on each axis, placed so that together they have the source's mean and covariance.
   */
  private float[][] standIns(Subspace source, Size sourceSize) {
    int count = Math.min(source.components(), SOURCE_AXES);
    float[] mean = shrunk(source.mean(), sourceSize);
    float[][] pictures = new float[2 * Math.max(1, count)][];
    Arrays.setAll(pictures, i -> mean.clone());
    for (int k = 0; k < count; k++) {
      float[] axis = source.basis().row(k);
      double reach = Math.sqrt(count * source.eigenvalues()[k] / dot(axis, axis));
      float[] small = shrunk(axis, sourceSize);
      for (int i = 0; i < small.length; i++) {
        pictures[2 * k][i] += (float) (reach * small[i]);
        pictures[2 * k + 1][i] -= (float) (reach * small[i]);
      }
    }
    return pictures;
  }

  private float[] shrunk(float[] picture, Size from) {
    float[] values = detail(Plane.of(from.width(), from.height(), picture).resize(size)).values();
    float mean = (float) (dot(values, ones()) / values.length);
    for (int i = 0; i < values.length; i++) {
      values[i] -= mean;
    }
    return values;
  }

  private static Plane detail(Plane picture) {
    float[] values = picture.values();
    float[] shading = picture.blurred(SHADING).values();
    for (int i = 0; i < values.length; i++) {
      values[i] -= shading[i];
    }
    return Plane.of(picture.width(), picture.height(), values);
  }

  /** The size of a window. */
  Size size() {
    return size;
  }

  /** Whether the training pictures vary from place to place by as much as a grey level. */
  boolean hasContrast() {
    return energy >= size.area();
  }

  /**
   * Each window's squared distance from the subspace plus its weighted distance inside it, as a
   * share of a training picture's energy. The value at (x, y) is for the window that starts there.
   */
  Plane distances(Plane grey) {
    Plane picture = detail(grey);
    float[] squares = picture.values();
    for (int i = 0; i < squares.length; i++) {
      squares[i] *= squares[i];
    }
    float[] sumOfSquares = correlate(Plane.of(picture.width(), picture.height(), squares), ones());
    float[] sum = correlate(picture, ones());
    float[] mean = space.mean();
    float[] withMean = correlate(picture, mean);
    double meanEnergy = dot(mean, mean);

    // With x the window at full contrast, |x − mean|² = energy − 2 x·mean + |mean|².
    float[] gain = new float[sum.length];
    float[] distance = new float[sum.length];
    for (int i = 0; i < sum.length; i++) {
      double own = Math.max(0, sumOfSquares[i] - (double) sum[i] * sum[i] / mean.length);
      gain[i] = (float) Math.min(MOST_GAIN, Math.sqrt(energy / own));
      distance[i] = (float) ((energy - 2 * gain[i] * withMean[i] + meanEnergy) / energy);
    }
    // Each axis explains its weight squared, less its Mahalanobis term, which is scaled by the
    // last eigenvalue so that it meets the residual's weight of 1 there.
    double[] variances = space.eigenvalues();
    for (int k = 0; k < space.components(); k++) {
      float[] axis = space.basis().row(k);
      float[] withAxis = correlate(picture, axis);
      double ofMean = dot(axis, mean);
      double explained = (1 - variances[space.components() - 1] / variances[k]) / energy;
      for (int i = 0; i < distance.length; i++) {
        double weight = gain[i] * withAxis[i] - ofMean;
        distance[i] -= (float) (explained * weight * weight);
      }
    }
    return Plane.of(
        picture.width() - size.width() + 1, picture.height() - size.height() + 1, distance);
  }

  private float[] correlate(Plane picture, float[] window) {
    return picture.correlated(Plane.of(size.width(), size.height(), window)).values();
  }

  private float[] ones() {
    float[] ones = new float[size.width() * size.height()];
    Arrays.fill(ones, 1);
    return ones;
  }
}
