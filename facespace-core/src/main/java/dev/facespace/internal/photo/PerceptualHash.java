package dev.facespace.internal.photo;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * What identifies a picture whatever its file: the signs of its 16×16 lowest cosine frequencies. It
 * hardly changes when the picture is saved again, converted or resized, and turns with it. The
 * picture's details cannot be rebuilt from it. Immutable.
 */
public final class PerceptualHash {

  /** Stored files hold hashes of these sizes. */
  public static final int BYTES = 32;

  private static final int FREQUENCIES = 16;
  private static final int SIDE = 64;

  /** Row f is the wave of frequency f + 1. */
  private static final double[][] WAVES =
      IntStream.rangeClosed(1, FREQUENCIES)
          .mapToObj(
              f ->
                  IntStream.range(0, SIDE)
                      .mapToDouble(x -> Math.cos(Math.PI * f * (x + 0.5) / SIDE))
                      .toArray())
          .toArray(double[][]::new);

  /**
   * Bit 16 v + u is set if row v of the waves downward, and row u across, has a positive weight.
   */
  private final BitSet signs;

  private PerceptualHash(BitSet signs) {
    this.signs = signs;
  }

  public static PerceptualHash of(Image picture) {
    byte[] grey = picture.resize(new Size(SIDE, SIDE)).toGrey().pixels();
    BitSet signs = new BitSet();
    for (int v = 0; v < FREQUENCIES; v++) {
      double[] columns = new double[SIDE];
      for (int i = 0; i < grey.length; i++) {
        columns[i % SIDE] += WAVES[v][i / SIDE] * (grey[i] & 0xff);
      }
      for (int u = 0; u < FREQUENCIES; u++) {
        double weight = 0;
        for (int x = 0; x < SIDE; x++) {
          weight += WAVES[u][x] * columns[x];
        }
        signs.set(FREQUENCIES * v + u, weight > 0);
      }
    }
    return new PerceptualHash(signs);
  }

  public static PerceptualHash fromBytes(byte[] bytes) {
    return new PerceptualHash(BitSet.valueOf(bytes));
  }

  public byte[] toBytes() {
    return Arrays.copyOf(signs.toByteArray(), BYTES);
  }

  /** The hash of the picture after a quarter turn clockwise. Its odd waves across change sign. */
  public PerceptualHash turned() {
    BitSet turned = new BitSet();
    for (int v = 0; v < FREQUENCIES; v++) {
      for (int u = 0; u < FREQUENCIES; u++) {
        turned.set(FREQUENCIES * v + u, signs.get(FREQUENCIES * u + v) ^ (u % 2 == 0));
      }
    }
    return new PerceptualHash(turned);
  }

  /** The number of bits that differ: about 128 for two unrelated pictures. */
  public int distanceTo(PerceptualHash other) {
    BitSet different = (BitSet) signs.clone();
    different.xor(other.signs);
    return different.cardinality();
  }
}
