package dev.facespace.feature;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.Require;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A picture cut into square patches, which PCA compresses to a few numbers each. A colour patch
 * keeps its three channels. Patches that reach past the edge repeat it. Immutable and thread-safe.
 *
 * <pre>{@code
 * Image rebuilt = Patches.of(picture, 12).compress(6).rebuilt();
 * }</pre>
 */
public final class Patches {
  private static final int LONGEST_SIDE = 32;

  /** An axis is drawn black and white at this many times its root mean square. */
  private static final double CONTRAST = 3;

  /**
   * What is left of a picture after compression.
   *
   * @param basis each axis as a patch, with zero as middle grey. Plain pictures need fewer axes
   *     than were asked for.
   * @param pixelError the root mean square difference from the original, in levels of 255
   * @param ratio the original's values for each one kept: weights, axes and mean together
   */
  public record Compression(Image rebuilt, List<Image> basis, double pixelError, double ratio) {}

  private final Size size;
  private final int channels;
  private final byte[] pixels;
  private final int side;
  private final int across;
  private final Samples samples;

  private Patches(Image picture, int side) {
    this.size = picture.size();
    this.channels = picture.channels();
    this.pixels = picture.pixels();
    this.side = side;
    this.across = (size.width() + side - 1) / side;
    int down = (size.height() + side - 1) / side;
    this.samples = Samples.of(IntStream.range(0, across * down).mapToObj(this::cut).toList());
  }

  /** With patches this many pixels wide and high. */
  public static Patches of(Image picture, int side) {
    Require.within("patches", side, 2, LONGEST_SIDE);
    return new Patches(picture, side);
  }

  private Sample cut(int patch) {
    byte[] values = new byte[side * side * channels];
    for (int i = 0; i < side * side; i++) {
      int x = Math.min(size.width() - 1, patch % across * side + i % side);
      int y = Math.min(size.height() - 1, patch / across * side + i / side);
      System.arraycopy(pixels, (y * size.width() + x) * channels, values, i * channels, channels);
    }
    return Sample.ofUnsigned(values);
  }

  /** The number of values in a patch. */
  public int dimension() {
    return samples.dimension();
  }

  /** Keeps this many numbers for each patch. */
  public Compression compress(int components) {
    Subspace space = Pca.withComponents(components).fit(samples);
    Matrix weights = space.project(samples);
    float[] mean = space.mean();
    byte[] rebuilt = new byte[pixels.length];
    Parallel.forEach(
        samples.count() / across,
        line -> {
          Matrix offsets = weights.rows(line * across, (line + 1) * across).times(space.basis());
          for (int column = 0; column < across; column++) {
            paste(mean, offsets.row(column), column * side, line * side, rebuilt);
          }
        });
    double squares =
        IntStream.range(0, pixels.length)
            .mapToLong(i -> (pixels[i] & 0xFF) - (rebuilt[i] & 0xFF))
            .map(difference -> difference * difference)
            .sum();
    double kept = (double) space.components() * (samples.count() + dimension()) + dimension();
    return new Compression(
        image(size, rebuilt),
        IntStream.range(0, space.components()).mapToObj(k -> axis(space.basis().row(k))).toList(),
        Math.sqrt(squares / pixels.length),
        pixels.length / kept);
  }

  private void paste(float[] mean, float[] offset, int left, int top, byte[] target) {
    int length = Math.min(side, size.width() - left) * channels;
    for (int y = 0; y < Math.min(side, size.height() - top); y++) {
      int from = y * side * channels;
      int to = ((top + y) * size.width() + left) * channels;
      for (int i = 0; i < length; i++) {
        target[to + i] = level(mean[from + i] + offset[from + i]);
      }
    }
  }

  private Image axis(float[] unitVector) {
    byte[] values = new byte[unitVector.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = level(127.5 * (1 + unitVector[i] * Math.sqrt(values.length) / CONTRAST));
    }
    return image(new Size(side, side), values);
  }

  private static byte level(double value) {
    return (byte) Math.max(0, Math.min(255, Math.round(value)));
  }

  private Image image(Size wanted, byte[] values) {
    return channels == 1
        ? Image.grey(wanted.width(), wanted.height(), values)
        : Image.rgb(wanted.width(), wanted.height(), values);
  }
}
