package dev.facespace.image;

import static org.bytedeco.opencv.global.opencv_imgproc.INTER_AREA;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_LINEAR;
import static org.bytedeco.opencv.global.opencv_imgproc.TM_CCORR;

import dev.facespace.internal.Require;
import dev.facespace.internal.codec.OpenCv;
import dev.facespace.internal.codec.Raster;
import java.util.function.BiConsumer;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * A grey picture of floats, for filtering. It is immutable and thread-safe. Filters mirror the
 * plane beyond its edges.
 */
public final class Plane {
  private final Size size;
  private final float[] values;

  private Plane(Size size, float[] values) {
    this.size = size;
    this.values = values;
  }

  /** The picture's grey levels, from 0 to 255. */
  public static Plane of(Image picture) {
    byte[] grey = picture.toGrey().raster().samples();
    float[] values = new float[grey.length];
    for (int i = 0; i < grey.length; i++) {
      values[i] = grey[i] & 0xFF;
    }
    return new Plane(picture.size(), values);
  }

  /** A copy of rows of values, top row first. */
  public static Plane of(int width, int height, float[] values) {
    Size size = new Size(width, height);
    if (values.length != size.area()) {
      throw new IllegalArgumentException(
          "A plane of %s needs %s values, not %s.".formatted(size, size.area(), values.length));
    }
    return new Plane(size, values.clone());
  }

  public int width() {
    return size.width();
  }

  public int height() {
    return size.height();
  }

  public Size size() {
    return size;
  }

  /** A copy of the rows, top row first. */
  public float[] values() {
    return values.clone();
  }

  /** Under a Gaussian with this standard deviation in pixels. */
  public Plane blurred(double sigma) {
    Require.that(sigma > 0 && sigma <= 1e4, "sigma", sigma, "above 0 and at most 10000");
    return through(
        (in, out) -> {
          try (var fromSigma = new org.bytedeco.opencv.opencv_core.Size(0, 0)) {
            opencv_imgproc.GaussianBlur(in, out, fromSigma, sigma);
          }
        });
  }

  /**
   * The template's inner product with every window that lies wholly inside. The value at (x, y) is
   * for the window with its top left corner there.
   */
  public Plane correlated(Plane template) {
    if (template.width() > width() || template.height() > height()) {
      throw new IllegalArgumentException(
          "The template must fit into " + size + ", but is " + template.size + ".");
    }
    try (Mat weights = template.toMat()) {
      return through((in, out) -> opencv_imgproc.matchTemplate(in, weights, out, TM_CCORR));
    }
  }

  /** Averaged over areas if it shrinks, and otherwise interpolated linearly. */
  public Plane resize(Size target) {
    int method = target.area() < size.area() ? INTER_AREA : INTER_LINEAR;
    return through(
        (in, out) -> {
          try (var to = new org.bytedeco.opencv.opencv_core.Size(target.width(), target.height())) {
            opencv_imgproc.resize(in, out, to, 0, 0, method);
          }
        });
  }

  /** The values as grey levels, rounded and clipped to 0..255. */
  public Image toImage() {
    return toImage(0, 255);
  }

  /** With these two values shown as black and white, and values beyond them clipped. */
  public Image toImage(double black, double white) {
    Raster grey = Raster.blank(width(), height(), 1);
    for (int i = 0; i < values.length; i++) {
      double share = black == white ? 0.5 : (values[i] - black) / (white - black);
      grey.samples()[i] = (byte) Math.round(255 * Math.max(0, Math.min(1, share)));
    }
    return new Image(grey);
  }

  private Plane through(BiConsumer<Mat, Mat> operation) {
    try (Mat in = toMat();
        Mat out = OpenCv.newMat()) {
      operation.accept(in, out);
      return new Plane(new Size(out.cols(), out.rows()), OpenCv.toFloats(out));
    }
  }

  private Mat toMat() {
    return OpenCv.toMat(width(), height(), values);
  }
}
