package dev.facespace.album;

import dev.facespace.detect.Face;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.recipe.Likeness;

/**
 * How similar two sets of faces must be on average to be taken for one person. Each threshold is
 * given as a false-match rate, the share of strangers who would pass it, so that it suits any
 * recipe. The constants were chosen on the albums from LFW, CFP and UTKFace that {@code
 * docs/albums.md} lists. Immutable.
 */
final class JoinThresholds {

  /** The false-match rate for two single faces. It is low because 100 faces make 5,000 pairs. */
  private static final double PAIR_CHANCE = 2.5e-5;

  /** The highest such rate, which an album of very few people reaches. */
  private static final double MOST_PAIR_CHANCE = 5e-4;

  /**
   * The false-match rate against an enrolled face or an example, which makes only one pair a face.
   */
  private static final double CHOSEN_CHANCE = 0.002;

  /** With more people than this the rates fall, since there are more to be confused with. */
  private static final int FEW_PEOPLE = 100;

  /**
   * The factor by which the rate may rise between one face and a large group. A poor photo is far
   * from all of its person's faces, but a chance resemblance to one face averages out over many.
   */
  private static final double LENIENCE = 6000;

  /** The same for two large groups, which are close on average if they are one person. */
  private static final double GROUP_LENIENCE = 300;

  /** The same for a large group and an enrolled face or an example. */
  private static final double CHOSEN_LENIENCE = 16;

  /**
   * An album may hold only faces of a kind that the network packs closely, such as babies, so the
   * rate falls with this power of a face's {@linkplain Impostors#room room}.
   */
  private static final double ROOM_POWER = 5.5;

  /** The lowest factor that this gives, so that such faces can still be grouped. */
  private static final double LEAST_TRUST = 0.14;

  /** Faces in one photo are one person, as in a photo strip, if so few strangers are as alike. */
  private static final double BEYOND_DOUBT = 1e-8;

  /** A face with fewer pixels across has lost detail, and is trusted less. */
  private static final double SMALL_SIDE = 50;

  /**
   * A group's mean lies farther from any one enrolled face than its faces do from their nearest, so
   * a first look at the mean allows so many times the rate.
   */
  private static final double MEAN_LENIENCE = 16;

  private final Impostors impostors;

  JoinThresholds(Likeness likeness) {
    this.impostors = likeness.impostors();
  }

  /**
   * The share of strangers who may match a chosen face, in an album that seems to show so many
   * people.
   */
  static double chance(int people) {
    return CHOSEN_CHANCE * crowdFactor(people);
  }

  private static double crowdFactor(int people) {
    return Math.sqrt((double) FEW_PEOPLE / Math.max(FEW_PEOPLE, people));
  }

  /**
   * The factor by which a face lowers the share of strangers who may pass. Tiny, blurred and
   * half-hidden faces have so little of their own that they resemble each other.
   */
  static double trust(Face face, double room) {
    boolean small = !face.landmarks().isEmpty() && face.side() < SMALL_SIDE;
    return (small ? 1.0 / 4 : 1)
        * (face.isSure() ? 1 : 1.0 / 16)
        * Math.max(LEAST_TRUST, Math.pow(room, ROOM_POWER));
  }

  /** What two clusters need, among so many people. */
  double needed(Cluster first, Cluster second, int people) {
    double one = largeness(first);
    double other = largeness(second);
    double lenience =
        Math.pow(LENIENCE, Math.abs(one - other)) * Math.pow(GROUP_LENIENCE, Math.min(one, other));
    double amongFew =
        Math.min(MOST_PAIR_CHANCE, PAIR_CHANCE * Math.pow((double) FEW_PEOPLE / people, 2));
    return level(
        first.trust()
            * second.trust()
            * Math.max(amongFew, PAIR_CHANCE * crowdFactor(people) * lenience));
  }

  /**
   * What a cluster needs to match a face that the user has chosen, with or without lenience for its
   * size.
   */
  double neededToMatch(Cluster cluster, boolean lenient, int people) {
    return level(
        cluster.trust()
            * chance(people)
            * (lenient ? Math.pow(CHOSEN_LENIENCE, largeness(cluster)) : 1));
  }

  /** What a cluster's mean needs for its faces to be worth comparing with an enrolled face. */
  double neededToCompare(Cluster cluster, int people) {
    return level(
        MEAN_LENIENCE
            * cluster.trust()
            * chance(people)
            * Math.pow(CHOSEN_LENIENCE, largeness(cluster)));
  }

  /** From 0 for one face toward 1, as averaging takes out the accidents of single photos. */
  private static double largeness(Cluster cluster) {
    return 1 - 1 / Math.sqrt(cluster.size());
  }

  /** No two sets need less. */
  double least() {
    return level(PAIR_CHANCE * LENIENCE);
  }

  /** Two sets that are so similar may be joined without looking for a better partner. */
  double sure(int people) {
    return level(PAIR_CHANCE * crowdFactor(people));
  }

  /** What faces need that share their photos. */
  double beyondDoubt() {
    return level(BEYOND_DOUBT);
  }

  private double level(double chance) {
    return 1 - Math.exp(-impostors.reachedBy(chance));
  }
}
