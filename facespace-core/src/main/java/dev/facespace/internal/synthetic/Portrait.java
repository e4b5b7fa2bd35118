package dev.facespace.internal.synthetic;

import dev.facespace.image.Affine;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.codec.Raster;
import java.util.SplittableRandom;

/** One shot of a synthetic head: posed, and shaded by Lambert's law under one distant lamp. */
final class Portrait {
  private static final double WALL = 0.5;

  private final Head head;
  private final Head.Expression expression;
  private final Affine pictureToHead;
  private final double yaw;
  private final double lampX;
  private final double lampY;
  private final double lampZ;
  private final double ambient;

  Portrait(Head head, SplittableRandom random) {
    this.head = head;
    expression =
        new Head.Expression(
            random.nextDouble(0, 1), random.nextDouble(-0.4, 0.8), random.nextDouble(0.85, 1.1));
    pictureToHead =
        Affine.rotation(random.nextDouble(-0.025, 0.025))
            .then(Affine.scaling(random.nextDouble(0.99, 1.01)))
            .then(
                Affine.translation(random.nextDouble(-0.01, 0.01), random.nextDouble(-0.01, 0.01)));
    yaw = random.nextDouble(-0.025, 0.025);
    double azimuth = random.nextDouble(-1.2, 1.2);
    double elevation = random.nextDouble(-0.15, 0.7);
    double power = random.nextDouble(0.65, 0.95);
    lampX = power * Math.sin(azimuth) * Math.cos(elevation);
    lampY = -power * Math.sin(elevation);
    lampZ = power * Math.cos(azimuth) * Math.cos(elevation);
    ambient = random.nextDouble(0.16, 0.3);
  }

  Raster render(Size size) {
    // A margin of one pixel gives every pixel the neighbours that its slope needs.
    int stride = size.width() + 2;
    double pixel = 2.0 / Math.min(size.width() * 1.2, size.height());
    double[] depth = new double[stride * (size.height() + 2)];
    double[] albedo = new double[depth.length];
    for (int row = 0, i = 0; i < depth.length; row++) {
      for (int column = 0; column < stride; column++, i++) {
        double x = (column - 0.5 - size.width() / 2.0) * pixel;
        double y = (row - 0.5 - size.height() / 2.0) * pixel;
        Point at = pictureToHead.apply(new Point(x, y));
        Head.Paint surface = new Head.Paint(pixel);
        surface.albedo = WALL;
        // Turning moves the middle of the face, which is nearest, and leaves its outline.
        double turn = yaw * Math.max(0, 1 - 2.5 * x * x);
        head.paint(at.x() - turn, at.y(), expression, surface);
        depth[i] = surface.depth;
        albedo[i] = surface.albedo;
      }
    }
    Raster raster = Raster.blank(size.width(), size.height(), 1);
    for (int row = 1, out = 0; row <= size.height(); row++) {
      for (int i = row * stride + 1; i < (row + 1) * stride - 1; i++) {
        double slopeX = slope(depth[i - 1], depth[i], depth[i + 1]) / pixel;
        double slopeY = slope(depth[i - stride], depth[i], depth[i + stride]) / pixel;
        double facing =
            (lampZ - slopeX * lampX - slopeY * lampY)
                / Math.sqrt(1 + slopeX * slopeX + slopeY * slopeY);
        double light = albedo[i] * (ambient + Math.max(0, facing));
        raster.samples()[out++] =
            (byte) Math.round(255 * Math.min(1, light * (1.35 - 0.35 * light)));
      }
    }
    return raster;
  }

  /** The gentler of the two differences, so that an outline does not tilt what lies behind it. */
  private static double slope(double before, double here, double after) {
    return Math.abs(here - before) < Math.abs(after - here) ? here - before : after - here;
  }
}
