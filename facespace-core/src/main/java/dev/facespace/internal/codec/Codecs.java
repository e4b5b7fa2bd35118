package dev.facespace.internal.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_16U;
import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_64F;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.merge;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_COLOR;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_COLOR_RGB;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_GRAYSCALE;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_IGNORE_ORIENTATION;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_REDUCED_GRAYSCALE_2;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_UNCHANGED;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_JPEG_QUALITY;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imdecode;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imencode;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_BGR2RGB;
import static org.bytedeco.opencv.global.opencv_imgproc.cvtColor;

import dev.facespace.FacespaceException;
import dev.facespace.image.Format;
import dev.facespace.image.UnreadablePictureException;
import dev.facespace.internal.platform.Host;
import dev.facespace.internal.platform.SharedSetting.Hold;
import java.nio.ByteBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;

/** OpenCV's codecs, for files whose {@link Header} has passed. Pixels stay as they are stored. */
public final class Codecs {
  /** For a JPEG that is kept: a usual setting of cameras, not a fitted value. */
  public static final int KEPT_QUALITY = 92;

  private Codecs() {}

  /** At 1/2<sup>level</sup> of the size, rounded up, for a level from 0 to 3. */
  static Raster decodeJpeg(byte[] file, int level, boolean grey) {
    int reduction = level == 0 ? 0 : IMREAD_REDUCED_GRAYSCALE_2 << (level - 1);
    boolean inRgb = !OlderOpenCv.isLoaded();
    int colour = grey ? IMREAD_GRAYSCALE : inRgb ? IMREAD_COLOR_RGB : IMREAD_COLOR;
    try (Mat mat = run(file, Format.JPEG, reduction | colour | IMREAD_IGNORE_ORIENTATION)) {
      if (!inRgb) {
        swapRedAndBlue(mat);
      }
      return OpenCv.toRaster(mat);
    }
  }

  static Raster decode(byte[] file, Format format, boolean grey) {
    if (format == Format.GIF && OlderOpenCv.isLoaded()) {
      return OlderOpenCv.decodeGif(file);
    }
    try (Mat mat = run(file, format, IMREAD_UNCHANGED)) {
      return toRaster(mat, format, grey);
    }
  }

  /**
   * OpenCV leaves 8-bit pixels to libtiff, which knows every layout. Deeper ones it copies as if
   * their channels were interleaved and zero were black, so deep planes are decoded one by one, and
   * a deep negative is turned round here.
   */
  static Raster decodeTiff(Tiff tiff) {
    try (Mat mat =
        tiff.deepPlanes() == 0
            ? run(tiff.bytes(), Format.TIFF, IMREAD_UNCHANGED)
            : joinPlanes(tiff)) {
      boolean negative = mat.depth() != CV_8U && tiff.isWhiteAtZero();
      Raster raster = toRaster(mat, Format.TIFF, false);
      return negative ? raster.negative() : raster;
    }
  }

  /** In OpenCV's order of channels: blue, green, red, alpha. */
  private static Mat joinPlanes(Tiff tiff) {
    int count = tiff.deepPlanes();
    OpenCv.CODE.load();
    try (MatVector planes = new MatVector(count)) {
      for (int i = 0; i < count; i++) {
        try (Mat plane = run(tiff.plane(i).bytes(), Format.TIFF, IMREAD_UNCHANGED)) {
          planes.put(count >= 3 && i < 3 ? 2 - i : i, plane);
        }
      }
      Mat joined = new Mat();
      merge(planes, joined);
      return joined;
    }
  }

  private static Raster toRaster(Mat mat, Format format, boolean grey) {
    // The TIFF codec has already multiplied 8-bit colours by their alpha.
    boolean premultiplied = format == Format.TIFF && mat.depth() == CV_8U;
    switch (mat.depth()) {
      case CV_8U -> {}
      case CV_16U -> mat.convertTo(mat, CV_8U, 255.0 / 65535, 0);
      case CV_32F, CV_64F -> mat.convertTo(mat, CV_8U, 255, 0);
      default -> throw UnreadablePictureException.damaged(format);
    }
    if (mat.channels() % 2 == 0) {
      return overWhite(mat, grey || mat.channels() == 2 ? 1 : 3, premultiplied);
    }
    swapRedAndBlue(mat);
    return OpenCv.toRaster(mat);
  }

  private static Mat run(byte[] file, Format format, int flags) {
    Mat decoded;
    try (Mat encoded = OpenCv.newMat(file.length, 1, CV_8U, 1);
        Hold unused = Host.isDedicated() ? CodecSilencer.MUTED.hold() : Hold.NONE) {
      OpenCv.memory(encoded).put(file);
      decoded = imdecode(encoded, flags);
    } catch (RuntimeException e) {
      // JavaCPP has no narrower type for a C++ exception.
      throw UnreadablePictureException.damaged(format);
    }
    if (decoded.empty()) {
      decoded.close();
      throw UnreadablePictureException.damaged(format);
    }
    return decoded;
  }

  /** From pixels whose last channel is alpha, and whose colours are blue, green, red. */
  private static Raster overWhite(Mat mat, int channels, boolean premultiplied) {
    Raster raster = Raster.blank(mat.cols(), mat.rows(), channels);
    ByteBuffer in = OpenCv.memory(mat);
    byte[] samples = raster.samples();
    int step = mat.channels();
    for (int out = 0, pixel = 0; out < samples.length; pixel += step) {
      int alpha = in.get(pixel + step - 1) & 0xFF;
      for (int channel = channels - 1; channel >= 0; channel--) {
        int sample = in.get(pixel + channel) & 0xFF;
        samples[out++] =
            premultiplied
                ? (byte) Math.min(255, sample + 255 - alpha)
                : Raster.overWhite(sample, alpha);
      }
    }
    return raster;
  }

  public static byte[] toPng(Raster raster) {
    return encode(raster, ".png");
  }

  public static byte[] toJpeg(Raster raster, int quality) {
    return encode(raster, ".jpg", IMWRITE_JPEG_QUALITY, quality);
  }

  private static byte[] encode(Raster raster, String extension, int... settings) {
    try (Mat mat = OpenCv.toMat(raster);
        IntPointer parameters = settings.length == 0 ? new IntPointer() : new IntPointer(settings);
        BytePointer encoded = new BytePointer()) {
      swapRedAndBlue(mat);
      if (!imencode(extension, mat, encoded, parameters)) {
        throw new FacespaceException(
            "A picture of %sx%s pixels does not fit a %s file. Scale it down."
                .formatted(raster.width(), raster.height(), extension));
      }
      byte[] bytes = new byte[(int) encoded.limit()];
      encoded.get(bytes);
      return bytes;
    }
  }

  private static void swapRedAndBlue(Mat mat) {
    if (mat.channels() == 3) {
      cvtColor(mat, mat, COLOR_BGR2RGB);
    }
  }
}
