package dev.facespace.internal.linalg;

import dev.facespace.internal.Parallel;

/**
 * Cuts a range into strips for the workers. The cuts never depend on the number of cores, so
 * neither does any rounding.
 */
public final class Strips {
  private static final int ALIGNMENT = 16;

  private Strips() {}

  /** Work on the positions from {@code from} up to {@code to}. */
  public interface Work {
    void run(int from, int to);
  }

  /**
   * Covers 0 to {@code length} with an even number of strips, or one, none much wider than {@code
   * widest}. The last is started first, since in a triangle it is the longest.
   */
  public static void forEach(int length, int widest, Work work) {
    if (length <= widest) {
      if (length > 0) {
        work.run(0, length);
      }
      return;
    }
    int width = covering(covering(length, 2 * covering(length, 2 * widest)), ALIGNMENT) * ALIGNMENT;
    int count = covering(length, width);
    Parallel.forEach(
        count,
        i -> {
          int from = (count - 1 - i) * width;
          work.run(from, Math.min(length, from + width));
        });
  }

  /** How many pieces of the given width cover a length. */
  static int covering(int length, int width) {
    return (length + width - 1) / width;
  }
}
