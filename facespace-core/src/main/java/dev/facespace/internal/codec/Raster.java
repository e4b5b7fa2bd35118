package dev.facespace.internal.codec;

import dev.facespace.FacespaceException;

/** Rows of 8-bit grey or RGB pixels. Whoever makes one fills it; after that nobody changes it. */
@SuppressWarnings("ArrayRecordComponent") // Shared without copying, and never compared.
public record Raster(int width, int height, int channels, byte[] samples) {
  /** A black raster, or a plain message if the heap cannot hold it. */
  public static Raster blank(int width, int height, int channels) {
    long bytes = (long) width * height * channels;
    try {
      return new Raster(width, height, channels, new byte[Math.toIntExact(bytes)]);
    } catch (OutOfMemoryError | ArithmeticException e) {
      throw new FacespaceException(
          ("A picture of %sx%s pixels needs %s MB, which is more memory than Java has left."
                  + " Scale it down, or give Java more with -Xmx.")
              .formatted(width, height, bytes >> 20),
          e);
    }
  }

  public Raster toGrey() {
    Raster grey = blank(width, height, 1);
    for (int i = 0; i < grey.samples.length; i++) {
      grey.samples[i] = (byte) luma(i);
    }
    return grey;
  }

  /** A pixel's grey level, by ITU-R BT.601. Pixels count row by row. */
  public int luma(int pixel) {
    return channels == 1
        ? at(pixel)
        : (19595 * at(3 * pixel) + 38470 * at(3 * pixel + 1) + 7471 * at(3 * pixel + 2) + 32768)
            >> 16;
  }

  public Raster toRgb() {
    Raster rgb = blank(width, height, 3);
    for (int i = 0; i < samples.length; i++) {
      rgb.samples[3 * i] = samples[i];
      rgb.samples[3 * i + 1] = samples[i];
      rgb.samples[3 * i + 2] = samples[i];
    }
    return rgb;
  }

  Raster negative() {
    Raster negative = blank(width, height, channels);
    for (int i = 0; i < samples.length; i++) {
      negative.samples[i] = (byte) ~samples[i];
    }
    return negative;
  }

  private int at(int index) {
    return samples[index] & 0xFF;
  }

  /** A sample as it shows on white paper; both numbers run from 0 to 255. */
  static byte overWhite(int sample, int alpha) {
    return (byte) (255 - ((255 - sample) * alpha + 127) / 255);
  }
}
