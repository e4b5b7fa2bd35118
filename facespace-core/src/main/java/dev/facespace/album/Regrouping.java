package dev.facespace.album;

import dev.facespace.Progress;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.store.Groups.Label;
import dev.facespace.internal.store.Groups.Placed;
import dev.facespace.internal.store.Groups.Proposal;
import dev.facespace.internal.threshold.TemplateCells;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/** Turns an album's faces and statements into numbered and named groups. */
final class Regrouping {
  /**
   * A large album is grouped afresh whenever its size passes a power of this, so that early joins
   * do not last for ever. Over its growth, that costs about eleven full groupings.
   */
  private static final double GROWTH = 1.1;

  /** So many of a cluster's faces were in a group before. */
  private record Claim(Cluster cluster, int number, int faces) {}

  private final JoinThresholds thresholds;

  /** The number of each person's group, by the person's id. */
  private final Map<Integer, Integer> ownNumbers = new HashMap<>();

  private Regrouping(AlbumSnapshot snapshot) {
    thresholds = new JoinThresholds(snapshot.likeness());
    snapshot.labels().forEach((number, label) -> ownNumbers.put(label.person(), number));
    ownNumbers.remove(0);
  }

  /** The groups, the largest first. */
  static List<Proposal> of(AlbumSnapshot snapshot, Progress progress) {
    if (snapshot.faces().isEmpty()) {
      return List.of();
    }
    Regrouping job = new Regrouping(snapshot);
    List<Cluster> clusters = job.link(snapshot, progress);
    Map<Cluster, Label> labels = new LinkedHashMap<>();
    new GroupNaming(snapshot, job.thresholds)
        .name(clusters)
        .forEach((cluster, person) -> labels.put(cluster, job.label(cluster, person)));
    labels.entrySet().removeIf(e -> e.getKey().size() == 1 && e.getValue().owner() == 0);
    Map<Cluster, Integer> numbers = job.numbers(labels);
    return labels.entrySet().stream()
        .map(
            e ->
                new Proposal(
                    numbers.getOrDefault(e.getKey(), 0), e.getValue(), job.place(e.getKey())))
        .sorted(Comparator.comparingInt(group -> -group.faces().size()))
        .toList();
  }

  /**
   * A small album is grouped afresh. A large one goes on from its present groups, and only its new
   * and corrected faces look for neighbours.
   */
  private List<Cluster> link(AlbumSnapshot snapshot, Progress progress) {
    List<Entry> faces = snapshot.faces();
    long old = faces.stream().filter(face -> face.id() <= snapshot.lastGrouped()).count();
    if (old <= TemplateCells.MOST_EXACT || growthSteps(old) != growthSteps(faces.size())) {
      return Linkage.join(
          Cluster.by(faces, Entry::person, Entry::person), all -> true, thresholds, progress);
    }
    ToIntFunction<Entry> group =
        face -> face.refused().contains(snapshot.owner(face.group())) ? 0 : face.group();
    ToIntFunction<Entry> person =
        face ->
            face.person() != 0
                ? face.person()
                : snapshot.labels().getOrDefault(group.applyAsInt(face), Label.NOBODY).person();
    // A person's id is negated, to tell it from a group's number.
    ToIntFunction<Entry> key =
        face -> person.applyAsInt(face) != 0 ? -person.applyAsInt(face) : group.applyAsInt(face);
    return Linkage.join(
        Cluster.by(faces, key, person),
        one ->
            one.person() != 0
                || one.refusals() > 0
                || one.faces.get(0).id() > snapshot.lastGrouped(),
        thresholds,
        progress);
  }

  private static int growthSteps(long faces) {
    return (int) (Math.log((double) faces) / Math.log(GROWTH));
  }

  /** A person keeps their group even while none of the photos that were confirmed is there. */
  private Label label(Cluster cluster, int named) {
    int person = cluster.person() == 0 && ownNumbers.containsKey(named) ? named : cluster.person();
    return new Label(person, named == person ? 0 : named);
  }

  /** A person's number stays theirs. Any other goes to the cluster that holds most of its faces. */
  private Map<Cluster, Integer> numbers(Map<Cluster, Label> labels) {
    Map<Cluster, Integer> numbers = new HashMap<>();
    List<Claim> claims = new ArrayList<>();
    labels.forEach(
        (cluster, label) -> {
          Optional.ofNullable(ownNumbers.get(label.person()))
              .ifPresent(number -> numbers.put(cluster, number));
          Map<Integer, Integer> before = new TreeMap<>();
          cluster.faces.forEach(face -> before.merge(face.group(), 1, Integer::sum));
          before.remove(0);
          before.forEach((number, faces) -> claims.add(new Claim(cluster, number, faces)));
        });
    claims.sort(Comparator.comparingInt(claim -> -claim.faces()));
    Set<Integer> taken = new HashSet<>(ownNumbers.values());
    for (Claim claim : claims) {
      if (!numbers.containsKey(claim.cluster()) && taken.add(claim.number())) {
        numbers.put(claim.cluster(), claim.number());
      }
    }
    return numbers;
  }

  /**
   * A cluster's faces. Of several in one photo, the confirmed or the most typical one stays, and
   * with it those that could have formed a group with it, as the faces of a photo strip can.
   */
  private List<Placed> place(Cluster cluster) {
    record Fit(Entry face, double similarity) {}
    Map<Long, List<Entry>> kept = new HashMap<>();
    return cluster.faces.stream()
        .map(face -> new Fit(face, cluster.similarity(face.template())))
        .sorted(
            Comparator.comparing((Fit fit) -> fit.face().person() == 0)
                .thenComparingDouble(fit -> -fit.similarity())
                .thenComparingLong(fit -> fit.face().id()))
        .filter(fit -> stays(fit.face(), kept))
        .map(fit -> new Placed(fit.face().id(), fit.similarity()))
        .toList();
  }

  private boolean stays(Entry face, Map<Long, List<Entry>> keptByPhoto) {
    List<Entry> kept = keptByPhoto.computeIfAbsent(face.photo(), photo -> new ArrayList<>());
    boolean stays =
        kept.isEmpty()
            || face.person() != 0
            || kept.stream()
                .anyMatch(other -> new Cluster(other, 0).mayJoin(new Cluster(face, 0), thresholds));
    return stays && kept.add(face);
  }
}
