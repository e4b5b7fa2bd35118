package dev.facespace.album;

import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/** Faces that are taken for one person so far, with what forbids joining others. Mutable. */
final class Cluster {

  /**
   * Two clusters that meet in more than this share of their photos are two people. Mirrors and
   * collages explain a few.
   */
  private static final double RARELY = 0.2;

  final List<Entry> faces = new ArrayList<>(1);

  private final Set<Long> photos = new HashSet<>(2);
  private Set<Integer> refused;

  /** Of the faces' templates. It is replaced and never changed, since it starts as a face's own. */
  private float[] sum;

  private int person;
  private double trust;

  Cluster(Entry face, int person) {
    this.person = person;
    faces.add(face);
    photos.add(face.photo());
    refused = face.refused();
    sum = face.template();
    trust = JoinThresholds.trust(face.face(), Impostors.room(sum));
  }

  /** A cluster for each key but 0, and one for every face whose key is 0. */
  static List<Cluster> by(
      List<Entry> faces, ToIntFunction<Entry> key, ToIntFunction<Entry> person) {
    List<Cluster> clusters = new ArrayList<>();
    Map<Integer, Cluster> keyed = new TreeMap<>();
    for (Entry face : faces) {
      Cluster one = new Cluster(face, person.applyAsInt(face));
      if (key.applyAsInt(face) == 0) {
        clusters.add(one);
      } else {
        keyed.merge(key.applyAsInt(face), one, Cluster::absorb);
      }
    }
    clusters.addAll(keyed.values());
    return clusters;
  }

  /** The stored groups, and the faces that are alone. */
  static List<Cluster> ofGroups(AlbumSnapshot snapshot) {
    return by(
        snapshot.faces(),
        Entry::group,
        face -> face.group() == 0 ? face.person() : snapshot.owner(face.group()));
  }

  /** Takes in the other's faces, and gives this cluster. */
  Cluster absorb(Cluster other) {
    faces.addAll(other.faces);
    photos.addAll(other.photos);
    trust = Math.max(trust, other.trust);
    person = Math.max(person, other.person);
    sum = sum.clone();
    for (int j = 0; j < sum.length; j++) {
      sum[j] += other.sum[j];
    }
    if (!refused.containsAll(other.refused)) {
      refused = new HashSet<>(refused);
      refused.addAll(other.refused);
    }
    return this;
  }

  int size() {
    return faces.size();
  }

  /** The {@linkplain JoinThresholds#trust trust} that its best face has earned. */
  double trust() {
    return trust;
  }

  /** The id of the person whose faces it holds, or 0. */
  int person() {
    return person;
  }

  /** How many people the user has ruled out for it. */
  int refusals() {
    return refused.size();
  }

  /** Whether the user has said that one of its faces is not this person. */
  boolean refuses(int other) {
    return refused.contains(other);
  }

  /** Their mean templates. Two means are as far apart as their faces are on average. */
  static Matrix means(List<Cluster> clusters) {
    return Matrix.of(clusters.stream().map(one -> one.sum).toArray(float[][]::new))
        .withRowsScaled(row -> 1.0 / clusters.get(row).size());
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
    return (person == 0 || other.person == 0)
        && !refuses(other.person)
        && !other.refuses(person)
        && (photos.stream().filter(other.photos::contains).count()
                <= Math.ceil((size() - 1) * RARELY)
            || similarity(other) >= thresholds.beyondDoubt());
  }
}
