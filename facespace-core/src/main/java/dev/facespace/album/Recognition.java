package dev.facespace.album;

import dev.facespace.gallery.Groupings.Census;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Gives clusters the names of enrolled people, so that each person has one cluster at most. */
final class Recognition {
  private record Match(Cluster cluster, String name, double similarity) {}

  private final Census census;
  private final Likeness likeness;
  private final List<String> names;
  private final Index enrolled;

  Recognition(Census census, Map<String, Matrix> people, Likeness likeness) {
    this.census = census;
    this.likeness = likeness;
    this.names = List.copyOf(people.keySet());
    List<Matrix> signatures = List.copyOf(people.values());
    int[] labels =
        IntStream.range(0, names.size())
            .flatMap(person -> IntStream.range(0, signatures.get(person).rows()).map(i -> person))
            .toArray();
    Matrix rows = names.isEmpty() ? census.signatures().rows(0, 0) : Matrix.stack(signatures);
    this.enrolled = Index.of(rows, labels, Distance.COSINE);
  }

  /** Each cluster with its name or "", after those of one person have been joined. */
  Map<Cluster, String> name(List<Cluster> clusters) {
    Map<Cluster, String> named = new LinkedHashMap<>();
    Map<String, Cluster> holders = new HashMap<>();
    // A group that the user named may have no face left, and still be one that others refuse.
    census
        .givenNames()
        .forEach(
            (group, name) -> holders.put(name, new Cluster(group, census.signatures().columns())));
    List<Cluster> open = new ArrayList<>();
    for (Cluster cluster : clusters) {
      String given = census.givenNames().get(cluster.pinned());
      named.put(cluster, "");
      if (given == null) {
        open.add(cluster);
      } else {
        holders.put(given, cluster);
      }
    }
    for (Match match : matches(open)) {
      Cluster holder = holders.putIfAbsent(match.name(), match.cluster());
      if (holder != null && holder.mayJoin(match.cluster())) {
        holder.absorb(match.cluster());
        named.remove(match.cluster());
      }
    }
    holders.forEach((name, cluster) -> named.put(cluster, name));
    return named;
  }

  /** The clusters that are somebody's, the surest first. */
  private List<Match> matches(List<Cluster> clusters) {
    if (names.isEmpty()) {
      return List.of();
    }
    List<List<Neighbor>> nearest = enrolled.nearest(census.signatures(), 1);
    return clusters.stream()
        .flatMap(cluster -> match(cluster, nearest).stream())
        .sorted(Comparator.comparingDouble(match -> -match.similarity()))
        .toList();
  }

  /**
   * A cluster is a person's if most of its faces are nearest to them, and closer than strangers.
   */
  private Optional<Match> match(Cluster cluster, List<List<Neighbor>> nearest) {
    Map<Integer, List<Double>> votes = new HashMap<>();
    for (int row : cluster.rows) {
      Neighbor neighbor = nearest.get(row).get(0);
      double similarity = 1 - neighbor.distance();
      if (likeness.strangerChance(similarity, enrolled.size()) <= Query.DEFAULT.falseAcceptRate()) {
        votes.computeIfAbsent(neighbor.label(), person -> new ArrayList<>()).add(similarity);
      }
    }
    return votes.entrySet().stream()
        .filter(vote -> 2 * vote.getValue().size() > cluster.size())
        .map(
            vote ->
                new Match(
                    cluster,
                    names.get(vote.getKey()),
                    vote.getValue().stream().mapToDouble(d -> d).average().orElseThrow()))
        .findFirst();
  }
}
