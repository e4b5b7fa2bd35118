package dev.facespace.internal.codec;

import static org.bytedeco.opencv.global.opencv_core.getVersionMajor;
import static org.bytedeco.opencv.global.opencv_core.getVersionMinor;

import dev.facespace.image.Format;
import dev.facespace.image.UnreadablePictureException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Size;

/**
 * For a host that brings an OpenCV before 4.11. That decodes no GIF, decodes colour only to BGR,
 * and has no parameter for a hint in its blur.
 */
final class OlderOpenCv {
  private OlderOpenCv() {}

  static boolean isLoaded() {
    OpenCv.CODE.load();
    return getVersionMajor() == 4 && getVersionMinor() < 11;
  }

  static void blur(Mat picture, Size kernel, double sigmaX, double sigmaY, int border) {
    try {
      opencv_imgproc
          .class
          .getMethod(
              "GaussianBlur",
              Mat.class,
              Mat.class,
              Size.class,
              double.class,
              double.class,
              int.class)
          .invoke(null, picture, picture, kernel, sigmaX, sigmaY, border);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("OpenCV " + OpenCv.CODE.load() + " cannot blur.", e);
    }
  }

  static Raster decodeGif(byte[] file) {
    try {
      return Awt.toRaster(
          ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(file))));
    } catch (IOException | RuntimeException e) {
      throw UnreadablePictureException.damaged(Format.GIF);
    }
  }
}
