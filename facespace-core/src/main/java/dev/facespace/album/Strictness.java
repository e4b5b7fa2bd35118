package dev.facespace.album;

import dev.facespace.recipe.Likeness;

/** How similar two sets of faces must be on average to be taken for one person. Immutable. */
final class Strictness {
  private final double least;

  Strictness(Likeness likeness, int faces) {
    this.least = similarityAt(likeness, 0.001);
  }

  /** No two sets are one person below this. */
  double least() {
    return least;
  }

  double needed(int faces, int otherFaces) {
    return least;
  }

  /** The similarity that this share of strangers reach. */
  private static double similarityAt(Likeness likeness, double chance) {
    double low = -1;
    double high = 1;
    while (high - low > 1e-6) {
      double middle = (low + high) / 2;
      if (likeness.strangerChance(middle, 1) > chance) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }
}
