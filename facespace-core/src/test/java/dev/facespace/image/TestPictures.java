package dev.facespace.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Makes and compares pictures for the tests. */
public final class TestPictures {
  private TestPictures() {}

  public static Image grey(int width, int height, IntBinaryOperator level) {
    byte[] pixels = new byte[width * height];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) level.applyAsInt(i % width, i / width);
    }
    return Image.grey(width, height, pixels);
  }

  /** Smooth, and different in each channel and under each turn. */
  static Image colourful(int width, int height) {
    byte[] pixels = new byte[3 * width * height];
    for (int i = 0; i < width * height; i++) {
      int x = i % width;
      int y = i / width;
      pixels[3 * i] = (byte) (255 * x / width);
      pixels[3 * i + 1] = (byte) (255 * y / height);
      pixels[3 * i + 2] = (byte) Math.round(128 + 100 * Math.sin((x + 2.0 * y) / 40));
    }
    return Image.rgb(width, height, pixels);
  }

  public static int[] levels(Image picture) {
    byte[] pixels = picture.pixels();
    return IntStream.range(0, pixels.length).map(i -> pixels[i] & 0xFF).toArray();
  }

  /** The mean absolute difference in levels. */
  public static double difference(Image first, Image second) {
    assertThat(first.size()).isEqualTo(second.size());
    int[] a = levels(first.toRgb());
    int[] b = levels(second.toRgb());
    return IntStream.range(0, a.length).map(i -> Math.abs(a[i] - b[i])).average().orElseThrow();
  }

  static byte[] saved(BufferedImage picture, String format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      assertThat(ImageIO.write(picture, format, out)).isTrue();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
