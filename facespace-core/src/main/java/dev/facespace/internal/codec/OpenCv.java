package dev.facespace.internal.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.CV_MAKETYPE;

import dev.facespace.internal.platform.Host;
import dev.facespace.internal.platform.NativeCode;
import dev.facespace.internal.platform.NewerBindings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_imgcodecs;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * Copies pixels to and from OpenCV, which it loads on first use.
 *
 * <p>Only the modules core, imgproc and imgcodecs may be used here: several others need GTK. A host
 * may bring its own OpenCV, so only what version 4.9 has may be called. Every {@code Mat} belongs
 * in a try-with-resources statement, or under a {@code PointerScope}.
 */
public final class OpenCv {
  public static final NativeCode CODE = new NativeCode("OpenCV", packages(), OpenCv::start);

  private OpenCv() {}

  private static String packages() {
    return Loader.getPlatform().equals("macosx-x86_64") ? "libavif with Homebrew" : "";
  }

  private static String start() {
    NewerBindings.admit(org.bytedeco.opencv.presets.opencv_core.class);
    Loader.load(opencv_imgcodecs.class);
    if (Host.isDedicated()) {
      opencv_core.setNumThreads(0);
      CodecSilencer.silenceLog();
    }
    return opencv_core.getVersionMajor()
        + "."
        + opencv_core.getVersionMinor()
        + "."
        + opencv_core.getVersionRevision();
  }

  /** An empty matrix, for a result. */
  public static Mat newMat() {
    CODE.load();
    return new Mat();
  }

  static Mat newMat(int width, int height, int depth, int channels) {
    CODE.load();
    return new Mat(height, width, CV_MAKETYPE(depth, channels));
  }

  public static Mat toMat(Raster raster) {
    return toMat(raster, 0, 0, raster.width(), raster.height());
  }

  /** A rectangle that lies within the raster. */
  static Mat toMat(Raster raster, int left, int top, int width, int height) {
    int channels = raster.channels();
    Mat mat = newMat(width, height, CV_8U, channels);
    ByteBuffer memory = memory(mat);
    int rowsAtOnce = width == raster.width() ? height : 1;
    for (int y = top; y < top + height; y += rowsAtOnce) {
      memory.put(
          raster.samples(), (y * raster.width() + left) * channels, rowsAtOnce * width * channels);
    }
    return mat;
  }

  public static Mat toMat(int width, int height, float[] values) {
    Mat mat = newMat(width, height, CV_32F, 1);
    memory(mat).asFloatBuffer().put(values);
    return mat;
  }

  /** From a continuous 8-bit grey or RGB matrix. */
  public static Raster toRaster(Mat mat) {
    Raster raster = Raster.blank(mat.cols(), mat.rows(), mat.channels());
    memory(mat).get(raster.samples());
    return raster;
  }

  /** By {@code cvtColor}, which rounds a few colours otherwise than {@link Raster#toGrey}. */
  public static Raster toGrey(Raster rgb) {
    try (Mat colour = toMat(rgb);
        Mat grey = newMat()) {
      opencv_imgproc.cvtColor(colour, grey, opencv_imgproc.COLOR_RGB2GRAY);
      return toRaster(grey);
    }
  }

  /** With left and right swapped. */
  public static Raster mirrored(Raster raster) {
    try (Mat mat = toMat(raster);
        Mat flipped = newMat()) {
      opencv_core.flip(mat, flipped, 1);
      return toRaster(flipped);
    }
  }

  /** From a continuous matrix of floats. */
  public static float[] toFloats(Mat mat) {
    float[] values = new float[mat.rows() * mat.cols() * mat.channels()];
    memory(mat).asFloatBuffer().get(values);
    return values;
  }

  /** A view of a continuous matrix, valid until that is closed. */
  static ByteBuffer memory(Mat mat) {
    return mat.data()
        .capacity(mat.total() * mat.elemSize())
        .asByteBuffer()
        .order(ByteOrder.nativeOrder());
  }
}
