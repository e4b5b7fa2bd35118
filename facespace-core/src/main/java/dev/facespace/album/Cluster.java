package dev.facespace.album;

import dev.facespace.detect.Face;
import dev.facespace.recipe.Likeness;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Faces that are taken for one person so far, with what forbids joining others. Mutable. */
final class Cluster {
  /**
   * Clusters that meet in more of their photos than mirrors and collages explain are two people.
   */
  private static final double RARELY = 0.2;

  /** The faces, as rows of the census. */
  final List<Integer> rows = new ArrayList<>(1);

  private final Set<Long> photos = new HashSet<>(2);
  private Set<Integer> refused = Set.of();
  private final Likeness likeness;
  private float[] sum = {};
  private int pinned;
  private double trust;

  /** No faces yet, for the group that the user has pinned, or for 0. */
  Cluster(int pinned, Likeness likeness) {
    this.pinned = pinned;
    this.likeness = likeness;
  }

  /** Takes in a face, with the groups that it must not join. */
  Cluster add(int row, long photo, Face face, Set<Integer> refusals, float[] signature) {
    rows.add(row);
    photos.add(photo);
    trust = Math.max(trust, Strictness.trust(face));
    include(signature, refusals);
    return this;
  }

  void absorb(Cluster other) {
    rows.addAll(other.rows);
    photos.addAll(other.photos);
    trust = Math.max(trust, other.trust);
    pinned = Math.max(pinned, other.pinned);
    include(other.sum, other.refused);
  }

  private void include(float[] signatures, Set<Integer> refusals) {
    if (sum.length == 0) {
      sum = new float[signatures.length];
    }
    for (int j = 0; j < signatures.length; j++) {
      sum[j] += signatures[j];
    }
    if (!refusals.isEmpty()) {
      refused = new HashSet<>(refused);
      refused.addAll(refusals);
    }
  }

  int size() {
    return rows.size();
  }

  /** The {@linkplain Strictness#trust trust} that its best face has earned. */
  double trust() {
    return trust;
  }

  /** The number of the user's group that it holds, or 0. */
  int pinned() {
    return pinned;
  }

  /** The mean signature. The inner product of two means is the mean similarity of their faces. */
  float[] mean() {
    float[] mean = new float[sum.length];
    for (int j = 0; j < sum.length; j++) {
      mean[j] = sum[j] / size();
    }
    return mean;
  }

  Likeness likeness() {
    return likeness;
  }

  /** The mean similarity of its faces to the other's. */
  double similarity(Cluster other) {
    return similarity(other.sum) / other.size();
  }

  /** The mean similarity of its faces to one. */
  double similarity(float[] signature) {
    double product = 0;
    for (int j = 0; j < sum.length; j++) {
      product += sum[j] * signature[j];
    }
    return product / size();
  }

  /** Whether neither the user's corrections nor shared photos say that these are two people. */
  boolean mayJoin(Cluster other) {
    if (other.size() < size()) {
      return other.mayJoin(this);
    }
    return (pinned == 0 || other.pinned == 0)
        && !refused.contains(other.pinned)
        && !other.refused.contains(pinned)
        && photos.stream().filter(other.photos::contains).count()
            <= Math.ceil((size() - 1) * RARELY);
  }
}
