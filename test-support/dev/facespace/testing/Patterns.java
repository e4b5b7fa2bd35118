package dev.facespace.testing;

import dev.facespace.image.Image;
import java.util.Random;

/** People who are patterns of noise, which any recipe that takes pictures whole tells apart. */
public final class Patterns {
  private Patterns() {}

  public static Image picture(String person, int shot) {
    Random pattern = new Random(person.hashCode());
    Random noise = new Random(31L * person.hashCode() + shot);
    byte[] pixels = new byte[32 * 40];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) (40 + pattern.nextInt(160) + noise.nextInt(50));
    }
    return Image.grey(32, 40, pixels);
  }
}
