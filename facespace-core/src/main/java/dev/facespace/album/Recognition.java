package dev.facespace.album;

import dev.facespace.gallery.Groupings.Census;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.recipe.Likeness;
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
  /**
   * The most that a large group's chance may be. The chance is that of one stranger's face, and far
   * fewer strangers have most of their faces so close.
   */
  private static final double GROUP_CHANCE = 0.05;

  /** The similarity is the one that most of the cluster's faces reach. */
  private record Match(Cluster cluster, String name, double similarity) {}

  private final Census census;
  private final Likeness likeness;
  private final Strictness strictness;
  private final List<String> names;
  private final Index enrolled;

  Recognition(Census census, Map<String, Matrix> people, Likeness likeness, Strictness strictness) {
    this.strictness = strictness;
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
    census.givenNames().forEach((group, name) -> holders.put(name, new Cluster(group, likeness)));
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
      Cluster cluster = match.cluster();
      Cluster holder = holders.get(match.name());
      if (holder == null) {
        if (isSure(match, cluster.size(), clusters.size())) {
          holders.put(match.name(), cluster);
        }
      } else if (isSure(match, 1, clusters.size()) && holder.mayJoin(cluster)) {
        // Grouping kept these two apart, so their size earns them no lenience.
        holder.absorb(cluster);
        named.remove(cluster);
      }
    }
    holders.forEach((name, cluster) -> named.put(cluster, name));
    return named;
  }

  /** Whether a match stands out both among the album's people and among the enrolled ones. */
  private boolean isSure(Match match, int faces, int people) {
    double allowed = Math.min(GROUP_CHANCE, Strictness.chance(people) * faces * faces);
    return match.similarity() >= strictness.needed(faces, people)
        && likeness.strangerChance(match.similarity(), enrolled.size()) <= allowed;
  }

  /** The clusters of which most faces are nearest to one person, the surest first. */
  private List<Match> matches(List<Cluster> clusters) {
    if (names.isEmpty()) {
      return List.of();
    }
    List<List<Neighbor>> nearest = enrolled.nearest(census.signatures(), 1);
    return clusters.stream()
        .flatMap(cluster -> match(cluster, nearest).stream())
        .sorted(
            Comparator.comparingDouble((Match match) -> -match.similarity())
                .thenComparingInt(match -> -match.cluster().size()))
        .toList();
  }

  private Optional<Match> match(Cluster cluster, List<List<Neighbor>> nearest) {
    List<Neighbor> votes =
        cluster.rows.stream()
            .map(row -> nearest.get(row).get(0))
            .sorted(Comparator.comparingDouble(Neighbor::distance))
            .toList();
    Map<Integer, Integer> counts = new HashMap<>();
    for (Neighbor vote : votes) {
      if (2 * counts.merge(vote.label(), 1, Integer::sum) > votes.size()) {

        return Optional.of(new Match(cluster, names.get(vote.label()), 1 - vote.distance()));
      }
    }
    return Optional.empty();
  }
}
