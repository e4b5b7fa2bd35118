package dev.facespace.album;

import dev.facespace.Progress;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.store.Groups.Label;
import dev.facespace.internal.store.Groups.Placed;
import dev.facespace.internal.store.Groups.Proposal;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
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

/** Turns an index's faces and corrections into numbered and named groups. */
final class Regrouping {
  /** So many of a cluster's faces were in a group before. */
  private record Claim(Cluster cluster, int number, int faces) {}

  private final AlbumSnapshot snapshot;
  private final Matrix templates;
  private final JoinThresholds thresholds;

  private Regrouping(AlbumSnapshot snapshot, Likeness likeness) {
    this.snapshot = snapshot;
    this.templates = likeness.impostors().templates(snapshot.signatures());
    this.thresholds = new JoinThresholds(likeness);
  }

  /** The groups, the largest first, given the signatures of the people who are enrolled. */
  static List<Proposal> of(
      AlbumSnapshot snapshot, Map<Integer, Matrix> people, Likeness likeness, Progress progress) {
    if (snapshot.faces().isEmpty()) {
      return List.of();
    }
    Regrouping job = new Regrouping(snapshot, likeness);
    List<Cluster> clusters = Linkage.join(job.seeds(), job.thresholds, progress);
    Map<Cluster, Label> labels = new LinkedHashMap<>();
    new GroupNaming(snapshot, people, likeness, job.thresholds)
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

  /** A cluster for the faces that are said to be each person's, and one for every other face. */
  private List<Cluster> seeds() {
    Map<Integer, Cluster> said = new TreeMap<>();
    List<Cluster> seeds = new ArrayList<>();
    for (int row = 0; row < snapshot.faces().size(); row++) {
      int person = snapshot.faces().get(row).person();
      if (person != 0) {
        add(said.computeIfAbsent(person, Cluster::new), row);
      } else {
        seeds.add(alone(row));
      }
    }
    seeds.addAll(said.values());
    return seeds;
  }

  private Cluster alone(int row) {
    return add(new Cluster(0), row);
  }

  private Cluster add(Cluster cluster, int row) {
    return cluster.add(row, snapshot.faces().get(row), templates);
  }

  /** A person keeps their group even while none of the photos that were confirmed is there. */
  private Label label(Cluster cluster, int named) {
    int person =
        cluster.pinned() == 0 && snapshot.numbers().containsKey(named) ? named : cluster.pinned();
    return new Label(person, named == person ? 0 : named);
  }

  /** A person's number stays theirs. Any other goes to the cluster that holds most of its faces. */
  private Map<Cluster, Integer> numbers(Map<Cluster, Label> labels) {
    Map<Cluster, Integer> numbers = new HashMap<>();
    List<Claim> claims = new ArrayList<>();
    labels.forEach(
        (cluster, label) -> {
          Optional.ofNullable(snapshot.numbers().get(label.person()))
              .ifPresent(number -> numbers.put(cluster, number));
          Map<Integer, Integer> before = new TreeMap<>();
          cluster.rows.forEach(
              row -> before.merge(snapshot.faces().get(row).group(), 1, Integer::sum));
          before.remove(0);
          before.forEach((number, faces) -> claims.add(new Claim(cluster, number, faces)));
        });
    claims.sort(Comparator.comparingInt(claim -> -claim.faces()));
    Set<Integer> taken = new HashSet<>(snapshot.numbers().values());
    for (Claim claim : claims) {
      if (!numbers.containsKey(claim.cluster()) && taken.add(claim.number())) {
        numbers.put(claim.cluster(), claim.number());
      }
    }
    return numbers;
  }

  /**
   * A cluster's faces. Of several in one photo, the user's or the most typical one stays, and with
   * it those that could have formed a group with it, as the faces of a photo strip can.
   */
  private List<Placed> place(Cluster cluster) {
    Map<Integer, Double> fits = new HashMap<>();
    cluster.rows.forEach(row -> fits.put(row, cluster.similarity(templates.row(row))));
    Map<Long, List<Integer>> kept = new HashMap<>();
    return fits.entrySet().stream()
        .sorted(
            Comparator.comparing(
                    (Map.Entry<Integer, Double> fit) ->
                        snapshot.faces().get(fit.getKey()).person() == 0)
                .thenComparingDouble(fit -> -fit.getValue())
                .thenComparingInt(Map.Entry::getKey))
        .filter(fit -> stays(fit.getKey(), kept))
        .map(fit -> new Placed(snapshot.faces().get(fit.getKey()).id(), fit.getValue()))
        .toList();
  }

  private boolean stays(int row, Map<Long, List<Integer>> keptByPhoto) {
    Entry face = snapshot.faces().get(row);
    List<Integer> kept = keptByPhoto.computeIfAbsent(face.photo(), photo -> new ArrayList<>());
    boolean stays =
        kept.isEmpty()
            || face.person() != 0
            || kept.stream().anyMatch(other -> alone(other).mayJoin(alone(row), thresholds));
    return stays && kept.add(row);
  }
}
