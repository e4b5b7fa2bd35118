package dev.facespace.internal.codec;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * A picture at its stored size (level 0), at half of that (level 1), and so on. Each level is made
 * when first needed and then kept; its pixels do not depend on the order of asking. Thread-safe.
 */
public final class Pyramid {
  private final Map<Integer, Raster> levels = new HashMap<>();
  private final int finest;
  private final int base;
  private final IntFunction<Raster> decoder;

  /**
   * Levels from {@code finest} to {@code base} come from the decoder, the base at once. Coarser
   * ones are averaged from the base.
   */
  Pyramid(int finest, int base, IntFunction<Raster> decoder) {
    this.finest = finest;
    this.base = base;
    this.decoder = decoder;
    levels.put(base, decoder.apply(base));
  }

  public static Pyramid of(Raster raster) {
    return new Pyramid(0, 0, level -> raster);
  }

  public int channels() {
    return level(base).channels();
  }

  /** The coarsest level that still has a pixel for every {@code step} stored pixels. */
  int levelFor(double step) {
    return Math.max(finest, Math.getExponent(step * 1.001));
  }

  synchronized Raster level(int level) {
    Raster raster = levels.get(level);
    if (raster == null) {
      raster = level < base ? decoder.apply(level) : level(level - 1).halved();
      levels.put(level, raster);
    }
    return raster;
  }
}
