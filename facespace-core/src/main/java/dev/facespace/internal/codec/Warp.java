package dev.facespace.internal.codec;

import static org.bytedeco.opencv.global.opencv_core.ALGO_HINT_DEFAULT;
import static org.bytedeco.opencv.global.opencv_core.BORDER_CONSTANT;
import static org.bytedeco.opencv.global.opencv_core.BORDER_REPLICATE;
import static org.bytedeco.opencv.global.opencv_core.CV_64F;
import static org.bytedeco.opencv.global.opencv_imgproc.GaussianBlur;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_LINEAR;
import static org.bytedeco.opencv.global.opencv_imgproc.WARP_INVERSE_MAP;
import static org.bytedeco.opencv.global.opencv_imgproc.warpAffine;

import dev.facespace.FacespaceException;
import dev.facespace.image.Affine;
import dev.facespace.image.Border;
import dev.facespace.image.Box;
import dev.facespace.image.Size;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;

/**
 * Resamples a picture without aliasing, at a cost that follows the target's size. The pyramid takes
 * the whole octaves of shrinking and a Gaussian blur the rest; interpolation is bilinear.
 */
public final class Warp {
  /** OpenCV addresses a warp's source with 16-bit numbers. */
  private static final int LONGEST_SOURCE = Short.MAX_VALUE - 1;

  /** A narrower blur moves no pixel by more than two grey levels. */
  private static final double LEAST_SIGMA = 0.3;

  private Warp() {}

  public static Raster apply(Pyramid pyramid, Affine targetToStored, Size target, Border border) {
    int level = pyramid.levelFor(Math.min(stepX(targetToStored), stepY(targetToStored)));
    Raster source = pyramid.level(level);
    Affine map = targetToStored.then(Affine.scaling(Math.scalb(1.0, -level)));
    if (map.isIdentity() && target.equals(new Size(source.width(), source.height()))) {
      return source;
    }
    return resample(source, map, target, border);
  }

  private static Raster resample(Raster source, Affine map, Size target, Border border) {
    double sigmaX = sigma(Math.min(stepX(map), source.width()));
    double sigmaY = sigma(Math.min(stepY(map), source.height()));
    Box seen = map.bounds(Box.of(target));
    Span across = Span.covering(seen.x(), seen.width(), radius(sigmaX), source.width());
    Span down = Span.covering(seen.y(), seen.height(), radius(sigmaY), source.height());
    if (Math.max(across.length(), down.length()) > LONGEST_SOURCE) {
      throw new FacespaceException(
          "A picture with a side over 32766 pixels is too long to resample. Scale it down.");
    }
    // OpenCV puts pixel centres on whole numbers.
    Affine m =
        Affine.translation(0.5, 0.5)
            .then(map)
            .then(Affine.translation(-0.5 - across.start(), -0.5 - down.start()));
    try (Mat part =
            OpenCv.toMat(source, across.start(), down.start(), across.length(), down.length());
        Mat matrix = OpenCv.newMat(3, 2, CV_64F, 1);
        Mat result = OpenCv.newMat();
        Scalar black = new Scalar();
        var size = new org.bytedeco.opencv.opencv_core.Size(target.width(), target.height())) {
      blur(part, sigmaX, sigmaY);
      OpenCv.memory(matrix)
          .asDoubleBuffer()
          .put(new double[] {m.a(), m.b(), m.tx(), m.c(), m.d(), m.ty()});
      int outside = border == Border.BLACK ? BORDER_CONSTANT : BORDER_REPLICATE;
      warpAffine(part, result, matrix, size, INTER_LINEAR | WARP_INVERSE_MAP, outside, black);
      return OpenCv.toRaster(result);
    }
  }

  private static void blur(Mat part, double sigmaX, double sigmaY) {
    if (sigmaX > 0 || sigmaY > 0) {
      int width = 2 * radius(sigmaX) + 1;
      int height = 2 * radius(sigmaY) + 1;
      try (var kernel = new org.bytedeco.opencv.opencv_core.Size(width, height)) {
        if (OlderOpenCv.isLoaded()) {
          OlderOpenCv.blur(part, kernel, sigmaX, sigmaY, BORDER_REPLICATE);
        } else {
          GaussianBlur(part, part, kernel, sigmaX, sigmaY, BORDER_REPLICATE, ALGO_HINT_DEFAULT);
        }
      }
    }
  }

  /** How much of the source's x axis one pixel of the target covers. */
  private static double stepX(Affine map) {
    return Math.hypot(map.a(), map.b());
  }

  private static double stepY(Affine map) {
    return Math.hypot(map.c(), map.d());
  }

  /** Takes a sharp picture's blur of half a pixel to half a step (Lowe 2004). */
  private static double sigma(double step) {
    double sigma = 0.5 * Math.sqrt(Math.max(0, step * step - 1));
    return sigma < LEAST_SIGMA ? 0 : sigma;
  }

  private static int radius(double sigma) {
    return (int) Math.round(2.5 * sigma);
  }

  /** The source's pixels along one axis that a warp reads; at least one. */
  private record Span(int start, int length) {
    static Span covering(double from, double extent, int margin, int limit) {
      int first = (int) Math.max(0, Math.min(limit - 1, from - margin - 1));
      int last = (int) Math.max(0, Math.min(limit - 1, from + extent + margin + 1));
      return new Span(first, last - first + 1);
    }
  }
}
