package dev.facespace.album;

import dev.facespace.Progress;
import dev.facespace.gallery.Groupings.Census;
import dev.facespace.gallery.Groupings.Entry;
import dev.facespace.gallery.Groupings.Placed;
import dev.facespace.gallery.Groupings.Proposal;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Turns an index's faces and corrections into numbered and named groups. */
final class Regrouping {
  /** So many of a cluster's faces were in a group before. */
  private record Claim(Cluster cluster, int number, int faces) {}

  private final Census census;

  private Regrouping(Census census) {
    this.census = census;
  }

  /** The groups, the largest first, given the signatures of the people who are enrolled. */
  static List<Proposal> of(
      Census census, Map<String, Matrix> people, Likeness likeness, Progress progress) {
    if (census.faces().isEmpty()) {
      return List.of();
    }
    Regrouping job = new Regrouping(census);

    Strictness strictness = new Strictness(likeness);
    List<Cluster> clusters = Linkage.join(job.seeds(likeness), strictness, progress);
    Map<Cluster, String> names =
        new Recognition(census, people, likeness, strictness).name(clusters);
    names.entrySet().removeIf(e -> e.getValue().isEmpty() && isAlone(e.getKey()));
    Map<Cluster, Integer> numbers = job.numbers(names.keySet());
    return names.entrySet().stream()
        .map(
            e ->
                new Proposal(
                    numbers.getOrDefault(e.getKey(), 0), e.getValue(), job.place(e.getKey())))
        .sorted(Comparator.comparingInt(group -> -group.faces().size()))
        .toList();
  }

  private static boolean isAlone(Cluster cluster) {
    return cluster.size() == 1 && cluster.pinned() == 0;
  }

  /** A cluster for the pinned faces of each group, and one for every other face. */
  private List<Cluster> seeds(Likeness likeness) {
    Map<Integer, Cluster> pinned = new TreeMap<>();
    List<Cluster> seeds = new ArrayList<>();
    for (int row = 0; row < census.faces().size(); row++) {
      Entry face = census.faces().get(row);
      float[] signature = census.signatures().row(row);
      if (face.pinned()) {
        pinned
            .computeIfAbsent(face.group(), g -> new Cluster(g, likeness))
            .add(row, face.photo(), face.face(), face.refused(), signature);
      } else {
        seeds.add(
            new Cluster(0, likeness)
                .add(row, face.photo(), face.face(), face.refused(), signature));
      }
    }
    seeds.addAll(pinned.values());
    return seeds;
  }

  /** Each old number goes to the cluster that holds most of its faces. */
  private Map<Cluster, Integer> numbers(Set<Cluster> clusters) {
    List<Claim> claims = new ArrayList<>();
    for (Cluster cluster : clusters) {
      Map<Integer, Integer> before = new TreeMap<>();
      cluster.rows.forEach(row -> before.merge(census.faces().get(row).group(), 1, Integer::sum));
      before.put(cluster.pinned(), Integer.MAX_VALUE);
      before.remove(0);
      before.forEach((number, faces) -> claims.add(new Claim(cluster, number, faces)));
    }
    claims.sort(Comparator.comparingInt(claim -> -claim.faces()));
    Map<Cluster, Integer> numbers = new HashMap<>();
    Set<Integer> taken = new HashSet<>();
    for (Claim claim : claims) {
      if (!numbers.containsKey(claim.cluster()) && taken.add(claim.number())) {
        numbers.put(claim.cluster(), claim.number());
      }
    }
    return numbers;
  }

  /** A cluster's faces. Of several in one photo, only the user's or the most typical one stays. */
  private List<Placed> place(Cluster cluster) {
    Map<Entry, Double> fits = new HashMap<>();
    for (int row : cluster.rows) {
      fits.put(census.faces().get(row), cluster.similarity(census.signatures().row(row)));
    }
    Set<Long> photos = new HashSet<>();
    return fits.entrySet().stream()
        .sorted(
            Comparator.comparing((Map.Entry<Entry, Double> face) -> !face.getKey().pinned())
                .thenComparingDouble(face -> -face.getValue())
                .thenComparingLong(face -> face.getKey().id()))
        .filter(face -> photos.add(face.getKey().photo()) || face.getKey().pinned())
        .map(face -> new Placed(face.getKey().id(), face.getValue()))
        .toList();
  }
}
