package dev.facespace.internal.synthetic;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.codec.Raster;
import java.util.SplittableRandom;

/**
 * Drawings of heads that belong to nobody, for demonstrations, tests and benchmarks. A person fixes
 * the head's shape and colouring. A shot fixes the light, which varies much, and the pose and
 * expression, which vary a little. The same seed gives the same pictures. Immutable and
 * thread-safe.
 */
public record SyntheticHeads(long seed, Size size) {

  /** Grey pictures of 64×64 pixels. */
  public static SyntheticHeads of(long seed) {
    return new SyntheticHeads(seed, new Size(64, 64));
  }

  public SyntheticHeads withSize(Size size) {
    return new SyntheticHeads(seed, size);
  }

  /** Any two numbers give a picture. Every person's every shot has a light of its own. */
  public Image picture(int person, int shot) {
    Head head = new Head(random(1, person, 0));
    return new Image(new Portrait(head, random(2, person, shot)).render(size));
  }

  /** A pattern of crossing waves. */
  public Image nonFace(int index) {
    SplittableRandom random = random(3, index, 0);
    double[] waves = random.doubles(9, -30, 30).toArray();
    Raster raster = Raster.blank(size.width(), size.height(), 1);
    for (int i = 0; i < raster.samples().length; i++) {
      double x = (double) (i % size.width()) / size.width();
      double y = (double) Math.floorDiv(i, size.width()) / size.height();
      double sum = 0;
      for (int k = 0; k < waves.length; k += 3) {
        sum += Math.sin(waves[k] * x + waves[k + 1] * y + waves[k + 2]);
      }
      raster.samples()[i] = (byte) Math.round(128 + 120 * sum / (0.5 + Math.abs(sum)));
    }
    return new Image(raster);
  }

  private SplittableRandom random(int... keys) {
    SplittableRandom random = new SplittableRandom(seed);
    for (int key : keys) {
      random = new SplittableRandom(random.nextLong() + key);
    }
    return random;
  }
}
