package dev.facespace.album;

import dev.facespace.internal.model.SignatureIndex;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.linalg.Matrix;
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

/** Recognises enrolled people in clusters, so that each person has one cluster at most. */
final class GroupNaming {
  /**
   * The most that a large group's chance may be. The chance is that of one stranger's face, and far
   * fewer strangers have most of their faces so close.
   */
  private static final double GROUP_CHANCE = 0.05;

  /** The similarity is the one that most of the cluster's faces reach. */
  private record Match(Cluster cluster, int person, double similarity) {}

  private final AlbumSnapshot snapshot;
  private final Likeness likeness;
  private final JoinThresholds thresholds;
  private final SignatureIndex enrolled;

  /** Takes the signatures of each enrolled person, by their id. */
  GroupNaming(
      AlbumSnapshot snapshot,
      Map<Integer, Matrix> people,
      Likeness likeness,
      JoinThresholds thresholds) {
    this.thresholds = thresholds;
    this.snapshot = snapshot;
    this.likeness = likeness;
    int[] labels =
        people.entrySet().stream()
            .flatMapToInt(own -> IntStream.range(0, own.getValue().rows()).map(i -> own.getKey()))
            .toArray();
    Matrix rows =
        people.isEmpty()
            ? snapshot.signatures().rows(0, 0)
            : Matrix.stack(List.copyOf(people.values()));
    this.enrolled = likeness.index(rows, labels);
  }

  /** Each cluster with its named person or 0, after those of one person have been joined. */
  Map<Cluster, Integer> name(List<Cluster> clusters) {
    Map<Cluster, Integer> named = new LinkedHashMap<>();
    Map<Integer, Cluster> holders = new HashMap<>();
    List<Cluster> open = new ArrayList<>();
    for (Cluster cluster : clusters) {
      named.put(cluster, 0);
      if (snapshot.named().contains(cluster.pinned())) {
        holders.put(cluster.pinned(), cluster);
      } else {
        open.add(cluster);
      }
    }
    for (Match match : matches(open)) {
      Cluster cluster = match.cluster();
      Cluster holder = holders.get(match.person());
      if (holder == null) {
        if (isSure(match, true, clusters.size())) {
          holders.put(match.person(), cluster);
        }
      } else if (isSure(match, false, clusters.size()) && holder.mayJoin(cluster, thresholds)) {
        // Grouping kept these two apart, so their size earns them no lenience.
        holder.absorb(cluster);
        named.remove(cluster);
      }
    }
    holders.forEach((person, cluster) -> named.put(cluster, person));
    return named;
  }

  private boolean isAllowed(Match match) {
    return match.cluster().rows.stream()
        .noneMatch(row -> snapshot.faces().get(row).refused().contains(match.person()));
  }

  /** Whether a match stands out both among the album's people and among the enrolled ones. */
  private boolean isSure(Match match, boolean lenient, int people) {
    double faces = lenient ? match.cluster().size() : 1;
    double allowed = Math.min(GROUP_CHANCE, JoinThresholds.chance(people) * faces * faces);
    return match.similarity() >= thresholds.neededToMatch(match.cluster(), lenient, people)
        && likeness.strangerChance(match.similarity(), enrolled.size()) <= allowed;
  }

  /** The clusters of which most faces are nearest to one person, the surest first. */
  private List<Match> matches(List<Cluster> clusters) {
    if (enrolled.size() == 0) {
      return List.of();
    }
    List<List<Neighbor>> nearest = enrolled.nearest(snapshot.signatures(), 1);
    return clusters.stream()
        .flatMap(cluster -> match(cluster, nearest).stream())
        .filter(this::isAllowed)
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

        return Optional.of(new Match(cluster, vote.label(), 1 - vote.distance()));
      }
    }
    return Optional.empty();
  }
}
