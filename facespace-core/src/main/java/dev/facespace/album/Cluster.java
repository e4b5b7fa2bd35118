package dev.facespace.album;

import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.linalg.Matrix;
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

  /** The faces, as rows of the snapshot. */
  final List<Integer> rows = new ArrayList<>(1);

  private final Set<Long> photos = new HashSet<>(2);
  private Set<Integer> refused = Set.of();

  private float[] sum = {};
  private int pinned;
  private double trust;

  /** No faces yet, for the group that the user has pinned, or for 0. */
  Cluster(int pinned) {
    this.pinned = pinned;
  }

  /**
   * Takes in a face of the snapshot, given the {@linkplain Impostors#templates templates} of them
   * all.
   */
  Cluster add(int row, Entry face, Matrix templates) {
    float[] template = templates.row(row);
    rows.add(row);
    photos.add(face.photo());
    trust = Math.max(trust, JoinThresholds.trust(face.face(), Impostors.room(template)));
    include(template, face.refused());
    return this;
  }

  void absorb(Cluster other) {
    rows.addAll(other.rows);
    photos.addAll(other.photos);
    trust = Math.max(trust, other.trust);
    pinned = Math.max(pinned, other.pinned);
    include(other.sum, other.refused);
  }

  private void include(float[] templates, Set<Integer> refusals) {
    if (sum.length == 0) {
      sum = new float[templates.length];
    }
    for (int j = 0; j < templates.length; j++) {
      sum[j] += templates[j];
    }
    if (!refusals.isEmpty()) {
      refused = new HashSet<>(refused);
      refused.addAll(refusals);
    }
  }

  int size() {
    return rows.size();
  }

  /** The {@linkplain JoinThresholds#trust trust} that its best face has earned. */
  double trust() {
    return trust;
  }

  /** The number of the user's group that it holds, or 0. */
  int pinned() {
    return pinned;
  }

  /** The mean template. Two means are as far apart as their faces are on average. */
  float[] mean() {
    float[] mean = new float[sum.length];
    for (int j = 0; j < sum.length; j++) {
      mean[j] = sum[j] / size();
    }
    return mean;
  }

  /** The mean similarity of its faces to the other's. */
  double similarity(Cluster other) {
    return 1 - Impostors.distance(sum, other.sum) / size() / other.size();
  }

  /** The mean similarity of its faces to one. */
  double similarity(float[] template) {
    return 1 - Impostors.distance(sum, template) / size();
  }

  /** Whether neither the user's corrections nor shared photos say that these are two people. */
  boolean mayJoin(Cluster other, JoinThresholds thresholds) {
    if (other.size() < size()) {
      return other.mayJoin(this, thresholds);
    }
    return (pinned == 0 || other.pinned == 0)
        && !refused.contains(other.pinned)
        && !other.refused.contains(pinned)
        && (photos.stream().filter(other.photos::contains).count()
                <= Math.ceil((size() - 1) * RARELY)
            || similarity(other) >= thresholds.beyondDoubt());
  }
}
