package dev.facespace.album;

import dev.facespace.internal.store.AlbumChange.Untouched;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.store.Summaries.Summary;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Faces that are taken for one person so far, with what forbids joining others. Mutable. */
final class Cluster {

  /**
   * Two clusters that meet in more than this share of their photos are two people. Mirrors and
   * collages explain a few.
   */
  private static final double RARELY = 0.2;

  /** Its faces that have been read. */
  final List<Entry> faces = new ArrayList<>(1);

  /** The stored groups in it of which only a summary has been read. */
  final List<Untouched> unread = new ArrayList<>(0);

  /** The number of the stored group that it starts from, or 0. */
  private final int group;

  /** Gathered when they are first needed. */
  private @Nullable Set<Long> photos;

  private Set<Integer> refused;

  /** Of the faces' templates. It is replaced and never changed, since it starts as a face's own. */
  private float[] sum;

  private int size;
  private int person;
  private double trust;

  Cluster(Entry face) {
    this(face, 0, face.person());
  }

  Cluster(Entry face, int group, int person) {
    this.group = group;
    this.person = person;
    faces.add(face);
    size = 1;
    refused = face.refused();
    sum = face.template();
    trust = JoinThresholds.trust(face.face(), Impostors.room(sum));
  }

  Cluster(Untouched stored, int person) {
    this.group = stored.group();
    this.person = person;
    unread.add(stored);
    size = stored.size();
    refused = stored.refused();
    sum = stored.summary().sum();
    trust = stored.summary().trust();
  }

  /** Joins the parts that have one person, or else start from one group. */
  static List<Cluster> gather(Stream<Cluster> parts) {
    List<Cluster> clusters = new ArrayList<>();
    Map<Integer, Cluster> keyed = new LinkedHashMap<>();
    parts.forEach(
        part -> {
          // A person's id is negated, to tell it from a group's number.
          int key = part.person != 0 ? -part.person : part.group;
          if (key == 0) {
            clusters.add(part);
          } else {
            keyed.merge(key, part, Cluster::absorb);
          }
        });
    clusters.addAll(keyed.values());
    return clusters;
  }

  /** The stored groups, and the faces that are alone. */
  static List<Cluster> ofGroups(AlbumSnapshot snapshot) {
    return gather(
        snapshot.faces().stream()
            .map(
                face ->
                    new Cluster(
                        face,
                        face.group(),
                        face.group() == 0 ? face.person() : snapshot.owner(face.group()))));
  }

  /** Takes in the other's faces, and gives this cluster. */
  Cluster absorb(Cluster other) {
    faces.addAll(other.faces);
    unread.addAll(other.unread);
    if (photos != null) {
      other.photoOfEachFace().forEach(photos::add);
    }
    size += other.size;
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

  Summary summary() {
    return new Summary(
        ofEachFace(Summary::faces, Entry::id).toArray(), photoOfEachFace().toArray(), sum, trust);
  }

  private LongStream photoOfEachFace() {
    return ofEachFace(Summary::photos, Entry::photo);
  }

  private LongStream ofEachFace(Function<Summary, long[]> stored, ToLongFunction<Entry> read) {
    return LongStream.concat(
        unread.stream().flatMapToLong(part -> Arrays.stream(stored.apply(part.summary()))),
        faces.stream().mapToLong(read));
  }

  private Set<Long> photos() {
    if (photos == null) {
      photos = photoOfEachFace().boxed().collect(Collectors.toCollection(HashSet::new));
    }
    return photos;
  }

  int size() {
    return size;
  }

  /** Whether it is just one stored group, or face alone, that nothing has joined. */
  boolean isUntouched() {
    return faces.isEmpty() && unread.size() == 1;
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
    int columns = clusters.isEmpty() ? 0 : clusters.get(0).sum.length;
    float[] means = Matrix.allocate(clusters.size(), columns);
    for (int row = 0; row < clusters.size(); row++) {
      float[] sum = clusters.get(row).sum;
      float share = (float) (1.0 / clusters.get(row).size);
      for (int j = 0; j < columns; j++) {
        means[row * columns + j] = share * sum[j];
      }
    }
    return new Matrix(clusters.size(), columns, means);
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
        && (photos().stream().filter(other.photos()::contains).count()
                <= Math.ceil((size() - 1) * RARELY)
            || similarity(other) >= thresholds.beyondDoubt());
  }
}
