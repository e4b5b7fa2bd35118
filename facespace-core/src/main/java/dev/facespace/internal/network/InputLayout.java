package dev.facespace.internal.network;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.network.PixelScaling;
import java.util.Optional;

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

  /** One picture's values in this layout's order. */
  float[] values(Image picture, PixelScaling scaling) {
    Image source = channels == 1 ? picture.toGrey() : picture;
    byte[] pixels = source.raster().samples();
    int depth = source.channels();
    int area = pixels.length / depth;
    int step = channelsFirst ? 1 : channels;
    float[] values = new float[area * channels];
    for (int channel = 0; channel < channels; channel++) {
      float[] levels = scaling.levels(channel);
      int from = depth == 1 ? 0 : scaling.blueFirst() ? 2 - channel : channel;
      int to = channelsFirst ? channel * area : channel;
      for (int i = 0; i < area; i++) {
        values[to + i * step] = levels[pixels[from + i * depth] & 0xff];
      }
    }
    return values;
  }
}
