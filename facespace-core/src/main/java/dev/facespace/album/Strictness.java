package dev.facespace.album;

import dev.facespace.detect.Face;
import dev.facespace.recipe.Likeness;
import java.util.stream.IntStream;

/**
 * How similar two sets of faces must be on average to be taken for one person. It is set in terms
 * of a stranger's chance, so that it suits any recipe. The constants were chosen on half of the
 * people that {@code docs/albums.md} measures. Immutable.
 */
final class Strictness {
  /** The share of strangers who may pass as the same person in a small album. */
  private static final double CHANCE = 0.002;

  /** Beyond this many people the share shrinks, since there are more to be confused with. */
  private static final int FEW_PEOPLE = 100;

  /**
   * One face may be this much likelier a stranger's and still join a large group. A poor photo is
   * far from all of its person's faces, whereas two groups of one person are close on average, and
   * a chance likeness to one face does not last over many.
   */
  private static final double LENIENCE = 16;

  private static final double SMALL_WIDTH = 50;
  private static final double UNSURE_CONFIDENCE = 0.7;
  private static final int HALVINGS = 29;

  /** Element k is the similarity that a share 2^-k of strangers reach. */
  private final double[] levels;

  Strictness(Likeness likeness) {
    this.levels =
        IntStream.rangeClosed(0, HALVINGS)
            .mapToDouble(k -> reachedBy(Math.pow(2, -k), likeness))
            .toArray();
  }

  /** The share of strangers who may pass, in an album that seems to show so many people. */
  static double chance(int people) {
    return CHANCE * Math.sqrt((double) FEW_PEOPLE / Math.max(FEW_PEOPLE, people));
  }

  /**
   * The factor by which a face lowers the share of strangers who may pass. Tiny, blurred and
   * half-hidden faces have so little of their own that they resemble each other.
   */
  static double trust(Face face) {
    boolean small = !face.landmarks().isEmpty() && face.box().width() < SMALL_WIDTH;
    return (small ? 1.0 / 4 : 1) * (face.confidence() < UNSURE_CONFIDENCE ? 1.0 / 8 : 1);
  }

  /** What two clusters need, among so many people. */
  double needed(Cluster first, Cluster second, int people) {
    return level(first.trust() * second.trust() * allowed(first.size(), second.size(), people));
  }

  /** What so many faces need to match one that the user has chosen. */
  double needed(int faces, int people) {
    return level(allowed(faces, 1, people));
  }

  private static double allowed(int faces, int otherFaces, int people) {
    double imbalance = Math.abs(1 / Math.sqrt(faces) - 1 / Math.sqrt(otherFaces));
    return chance(people) * Math.pow(LENIENCE, imbalance);
  }

  /** No two sets need less. */
  double least() {
    return level(CHANCE * LENIENCE);
  }

  private double level(double chance) {
    double halvings = -Math.log(chance) / Math.log(2);
    int below = (int) halvings;
    return levels[below] + (halvings - below) * (levels[below + 1] - levels[below]);
  }

  private static double reachedBy(double share, Likeness likeness) {
    double low = -1;
    double high = 1;
    while (high - low > 1e-5) {
      double middle = (low + high) / 2;
      if (likeness.strangerChance(middle, 1) > share) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }
}
