package dev.facespace.internal.codec;

import static org.bytedeco.opencv.global.opencv_core.BORDER_REPLICATE;
import static org.bytedeco.opencv.global.opencv_core.copyMakeBorder;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_AREA;
import static org.bytedeco.opencv.global.opencv_imgproc.resize;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;
import org.bytedeco.opencv.opencv_core.Size;

/**
 * A picture at its stored size (level 0), at half of that (level 1), and so on. Each level is made
 * when first needed and then kept; its pixels do not depend on the order of asking. Thread-safe.
 */
public final class Pyramid {
  private final Map<Integer, Raster> levels = new HashMap<>();
  private final int finest;
  private final int base;
  private final IntFunction<Raster> decoder;

  /**
   * Levels from {@code finest} to {@code base} come from the decoder, the base at once. Coarser
   * ones are averaged from the base.
   */
  Pyramid(int finest, int base, IntFunction<Raster> decoder) {
    this.finest = finest;
    this.base = base;
    this.decoder = decoder;
    levels.put(base, decoder.apply(base));
  }

  public static Pyramid of(Raster raster) {
    return new Pyramid(0, 0, level -> raster);
  }

  public int channels() {
    return level(base).channels();
  }

  /** The coarsest level that still has a pixel for every {@code step} stored pixels. */
  int levelFor(double step) {
    return Math.max(finest, Math.getExponent(step * 1.001));
  }

  synchronized Raster level(int level) {
    Raster raster = levels.get(level);
    if (raster == null) {
      raster = level < base ? decoder.apply(level) : halved(level(level - 1));
      levels.put(level, raster);
    }
    return raster;
  }

  /** Each 2×2 block's mean. An odd last row or column counts twice. */
  private static Raster halved(Raster whole) {
    try (Mat mat = OpenCv.toMat(whole);
        Mat half = OpenCv.newMat();
        Size size = new Size((whole.width() + 1) / 2, (whole.height() + 1) / 2);
        Scalar unused = new Scalar()) {
      copyMakeBorder(
          mat, mat, 0, whole.height() % 2, 0, whole.width() % 2, BORDER_REPLICATE, unused);
      resize(mat, half, size, 0, 0, INTER_AREA);
      return OpenCv.toRaster(half);
    }
  }
}
