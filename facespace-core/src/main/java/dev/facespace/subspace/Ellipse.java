package dev.facespace.subspace;

import dev.facespace.internal.linalg.DoubleMatrix;

/**
 * A contour of a Gaussian: an ellipse in the plane, or an ellipsoid in more dimensions. Its axes
 * are ordered longest first. Immutable and thread-safe.
 */
public final class Ellipse {
  private final double[] center;
  private final DoubleMatrix axes;
  private final double[] halfLengths;

  Ellipse(double[] center, DoubleMatrix axes, double[] halfLengths) {
    this.center = center;
    this.axes = axes;
    this.halfLengths = halfLengths;
  }

  public double[] center() {
    return center.clone();
  }

  /** The direction of one axis, as a unit vector whose largest entry is positive. */
  public double[] axis(int index) {
    return axes.row(index);
  }

  /** The distance from the centre to the contour along each axis. */
  public double[] halfLengths() {
    return halfLengths.clone();
  }

  /** In the plane, the angle in radians from the first coordinate to the longest axis. */
  public double angle() {
    return Math.atan2(center.length > 1 ? axes.get(0, 1) : 0, axes.get(0, 0));
  }

  /** The point at a phase from 0 to 2π around the ellipse of the two longest axes. */
  public double[] point(double phase) {
    double[] point = center();
    for (int k = 0; k < Math.min(2, halfLengths.length); k++) {
      double reach = halfLengths[k] * (k == 0 ? Math.cos(phase) : Math.sin(phase));
      for (int j = 0; j < point.length; j++) {
        point[j] += reach * axes.get(k, j);
      }
    }
    return point;
  }
}
