package dev.facespace.internal.method;

import dev.facespace.image.Size;
import dev.facespace.linalg.Sample;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A crop's coarse pattern of light and dark, with the lighting taken out. Every face pays for one,
 * and under a pixel recipe it would be most of the work, so it is made without calls into OpenCV.
 */
public final class Thumbnails {

  /** Stored files hold thumbnails of this size, half that of {@code local}'s crop. */
  private static final int WIDTH = 32;

  private static final int HEIGHT = 40;
  private static final int MIDDLE = 128;

  /** A Gaussian with a deviation of two pixels. */
  private static final float[] BLUR = gaussian(2, 5);

  /** The logarithm of each quarter grey level, with room for the noise in black. */
  private static final float[] LOGARITHMS = new float[4 * 256];

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long EVERY_OTHER_BYTE = 0x00ff00ff00ff00ffL;

  /** So many bytes add up within 16 bits. */
  private static final int MOST_ROWS = 256;

  static {
    for (int quarter = 0; quarter < LOGARITHMS.length; quarter++) {
      LOGARITHMS[quarter] = (float) Math.log(quarter / 4.0 + 4);
    }
  }

  private Thumbnails() {}

  /**
   * Bytes about 128: the logarithm of each pixel less that of its surroundings, at one contrast.
   */
  public static Sample of(byte[] grey, Size size) {
    float[] values = logarithms(grey, size.width(), size.height());
    float[] around = blurredAndTurned(blurredAndTurned(values, WIDTH), HEIGHT);
    float contrast = 0;
    for (int i = 0; i < values.length; i++) {
      values[i] -= around[i];
      contrast += Math.abs(values[i]);
    }
    contrast /= values.length;
    byte[] levels = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      float squashed = contrast < 1e-3f ? 0 : values[i] / (2 * contrast + Math.abs(values[i]));
      levels[i] = (byte) (MIDDLE + 0.5f + 127 * squashed);
    }
    return Sample.ofUnsigned(levels);
  }

  /** The logarithm of the mean of each cell of the picture. */
  private static float[] logarithms(byte[] pixels, int width, int height) {
    float[] values = new float[WIDTH * HEIGHT];
    int[] sums = new int[width + 1];
    for (int y = 0; y < HEIGHT; y++) {
      int top = y * height / HEIGHT;
      int rows = Math.max(1, Math.min(MOST_ROWS, (y + 1) * height / HEIGHT - top));
      runningSums(pixels, top * width, rows, sums);
      for (int x = 0; x < WIDTH; x++) {
        int left = x * width / WIDTH;
        int right = Math.max(left + 1, (x + 1) * width / WIDTH);
        float quarters = 4f * (sums[right] - sums[left]) / (rows * (right - left));
        values[y * WIDTH + x] = LOGARITHMS[(int) (quarters + 0.5f)];
      }
    }
    return values;
  }

  /** Sets element x to the sum of some rows' first x columns, adding eight columns at a time. */
  private static void runningSums(byte[] pixels, int start, int rows, int[] sums) {
    int width = sums.length - 1;
    int x = 0;
    while (x + Long.BYTES <= width) {
      long even = 0;
      long odd = 0;
      for (int row = 0; row < rows; row++) {
        long eight = (long) LONGS.get(pixels, start + row * width + x);
        even += eight & EVERY_OTHER_BYTE;
        odd += (eight >>> Byte.SIZE) & EVERY_OTHER_BYTE;
      }
      for (int shift = 0; shift < Long.SIZE; shift += Character.SIZE, x += 2) {
        sums[x + 1] = sums[x] + (char) (even >>> shift);
        sums[x + 2] = sums[x + 1] + (char) (odd >>> shift);
      }
    }
    for (; x < width; x++) {
      sums[x + 1] = sums[x];
      for (int row = 0; row < rows; row++) {
        sums[x + 1] += pixels[start + row * width + x] & 0xff;
      }
    }
  }

  /** Blurs down the columns, with the edges mirrored, and swaps rows with columns. */
  private static float[] blurredAndTurned(float[] values, int width) {
    int height = values.length / width;
    int radius = BLUR.length / 2;
    float[] turned = new float[values.length];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x += 4) {
        float first = 0;
        float second = 0;
        float third = 0;
        float fourth = 0;
        for (int tap = 0; tap < BLUR.length; tap++) {
          int row = height - 1 - Math.abs(height - 1 - Math.abs(y + tap - radius));
          int at = row * width + x;
          first += BLUR[tap] * values[at];
          second += BLUR[tap] * values[at + 1];
          third += BLUR[tap] * values[at + 2];
          fourth += BLUR[tap] * values[at + 3];
        }
        turned[x * height + y] = first;
        turned[(x + 1) * height + y] = second;
        turned[(x + 2) * height + y] = third;
        turned[(x + 3) * height + y] = fourth;
      }
    }
    return turned;
  }

  private static float[] gaussian(double deviation, int radius) {
    double[] bell =
        IntStream.rangeClosed(-radius, radius)
            .mapToDouble(x -> Math.exp(-0.5 * x * x / (deviation * deviation)))
            .toArray();
    double total = Arrays.stream(bell).sum();
    float[] weights = new float[bell.length];
    for (int tap = 0; tap < bell.length; tap++) {
      weights[tap] = (float) (bell[tap] / total);
    }
    return weights;
  }

  /** The thumbnail about zero. */
  public static float[] signature(Sample thumbnail) {
    float[] values = thumbnail.toFloats();
    for (int i = 0; i < values.length; i++) {
      values[i] -= MIDDLE;
    }
    return values;
  }
}
