package dev.facespace.internal.network;

import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_32FC;
import static org.bytedeco.opencv.global.opencv_core.LUT;
import static org.bytedeco.opencv.global.opencv_core.merge;
import static org.bytedeco.opencv.global.opencv_core.split;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.codec.OpenCv;
import dev.facespace.network.PixelScaling;
import java.nio.FloatBuffer;
import java.util.Optional;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;

/**
 * The shape of a network's input. A width or height below 1 is the caller's to choose.
 *
 * @param batch how many pictures a run takes
 */
record InputLayout(int batch, int channels, int height, int width, boolean channelsFirst) {
  /** What most face embeddings take. */
  static final Size USUAL_SIZE = new Size(112, 112);

  /** The most values in one input. */
  private static final double MOST_VALUES = 1 << 26;

  /** What {@link #of} accepts, for a message. */
  static final String ACCEPTED =
      "[batch, channels, height, width] or [batch, height, width, channels] with 1 or 3 channels"
          + " and at most 2^26 values";

  /** The layout of a declared shape, in which −1 is a free side; empty if it fits no picture. */
  static Optional<InputLayout> of(long[] shape) {
    double values = 1;
    for (int i = 0; i < shape.length; i++) {
      int whenFree = i == 0 ? 1 : USUAL_SIZE.width();
      values *= shape[i] < 0 ? whenFree : shape[i];
    }
    if (shape.length != 4 || values == 0 || values > MOST_VALUES) {
      return Optional.empty();
    }
    int batch = (int) Math.max(1, shape[0]);
    if (shape[1] == 1 || shape[1] == 3) {
      return Optional.of(
          new InputLayout(batch, (int) shape[1], (int) shape[2], (int) shape[3], true));
    }
    if (shape[3] == 1 || shape[3] == 3) {
      return Optional.of(
          new InputLayout(batch, (int) shape[3], (int) shape[1], (int) shape[2], false));
    }
    return Optional.empty();
  }

  /** The network's size, with the wanted one for a side that it leaves open. */
  Size fit(Size wanted) {
    return new Size(width > 0 ? width : wanted.width(), height > 0 ? height : wanted.height());
  }

  long[] shape(Size size) {
    return channelsFirst
        ? new long[] {batch, channels, size.height(), size.width()}
        : new long[] {batch, size.height(), size.width(), channels};
  }

  /** Writes one picture's values, in this layout's order, to the start of a direct buffer. */
  void write(Image picture, PixelScaling scaling, FloatBuffer into) {
    Image source = channels == 1 ? picture.toGrey() : picture;
    int rows = source.height();
    int columns = source.width();
    OpenCv.CODE.load();
    try (PointerScope unused = new PointerScope()) {
      MatVector levels = new MatVector();
      split(OpenCv.toMat(source.raster()), levels);
      FloatPointer values = new FloatPointer(into);
      Mat[] planes = new Mat[channels];
      for (int channel = 0; channel < channels; channel++) {
        int from = source.channels() == 1 ? 0 : scaling.blueFirst() ? 2 - channel : channel;

        planes[channel] =
            channelsFirst
                ? new Mat(rows, columns, CV_32F, values.getPointer((long) channel * rows * columns))
                : new Mat();
        LUT(levels.get(from), scaledLevels(scaling, channel), planes[channel]);
      }
      if (!channelsFirst) {
        merge(new MatVector(planes), new Mat(rows, columns, CV_32FC(channels), values));
      }
    }
  }

  /**
   * The value of each of a channel's 256 levels, rounded once. OpenCV's own scaling rounds more
   * often, so a picture would no longer give the very features that a gallery has stored.
   */
  private static Mat scaledLevels(PixelScaling scaling, int channel) {
    double mean = scaling.means().get(channel);
    double divisor = scaling.divisors().get(channel);
    float[] values = new float[256];
    for (int level = 0; level < values.length; level++) {
      values[level] = (float) ((level - mean) / divisor);
    }
    return new Mat(1, values.length, CV_32F, new FloatPointer(values));
  }
}
