package dev.facespace.album;

import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.threshold.TemplateIndex;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Neighbor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recognises enrolled people in clusters, so that each person has one cluster at most. */
final class GroupNaming {
  /**
   * The highest stranger chance at which a large group is named. The chance is that of one face,
   * and far fewer strangers have most of their faces so close.
   */
  private static final double GROUP_CHANCE = 0.05;

  /** The similarity is the one that most of the cluster's faces reach. */
  private record Match(Cluster cluster, int person, double similarity) {}

  private final AlbumSnapshot snapshot;
  private final JoinThresholds thresholds;

  /** The person of each enrolled face. */
  private final int[] labels;

  GroupNaming(AlbumSnapshot snapshot, JoinThresholds thresholds) {
    this.snapshot = snapshot;
    this.thresholds = thresholds;
    this.labels =
        snapshot.enrolled().entrySet().stream()
            .flatMapToInt(own -> IntStream.range(0, own.getValue().rows()).map(i -> own.getKey()))
            .toArray();
  }

  /**
   * Each cluster with its named person or 0, after those of one person have been joined. One whose
   * faces have not all been read stays whose it was.
   */
  Map<Cluster, Integer> name(List<Cluster> clusters) {
    Map<Cluster, Integer> named = new LinkedHashMap<>();
    Map<Integer, Cluster> holders = new HashMap<>();
    List<Cluster> open = new ArrayList<>();
    for (Cluster cluster : clusters) {
      named.put(cluster, 0);
      if (snapshot.named().contains(cluster.person())) {
        holders.put(cluster.person(), cluster);
      } else if (cluster.unread.isEmpty()) {
        open.add(cluster);
      } else {
        holders.put(snapshot.label(cluster.unread.get(0).group()).recognised(), cluster);
      }
    }
    holders.remove(0);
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

  /** Whether a match stands out both among the album's people and among the enrolled ones. */
  private boolean isSure(Match match, boolean lenient, int people) {
    double faces = lenient ? match.cluster().size() : 1;
    double allowed = Math.min(GROUP_CHANCE, JoinThresholds.chance(people) * faces * faces);
    return match.similarity() >= thresholds.neededToMatch(match.cluster(), lenient, people)
        && snapshot.likeness().strangerChance(match.similarity(), labels.length) <= allowed;
  }

  /** The clusters of which most faces are nearest to one person, the surest first. */
  private List<Match> matches(List<Cluster> clusters) {
    List<Entry> faces = clusters.stream().flatMap(cluster -> cluster.faces.stream()).toList();
    if (labels.length == 0 || faces.isEmpty()) {
      return List.of();
    }
    TemplateIndex enrolled =
        TemplateIndex.of(Matrix.stack(List.copyOf(snapshot.enrolled().values())), labels);
    Iterator<List<Neighbor>> nearest =
        enrolled.nearest(AlbumSnapshot.templates(faces), 1).iterator();
    List<Match> matches = new ArrayList<>();
    clusters.forEach(cluster -> match(cluster, nearest).ifPresent(matches::add));
    return matches.stream()
        .filter(match -> !match.cluster().refuses(match.person()))
        .sorted(
            Comparator.comparingDouble((Match match) -> -match.similarity())
                .thenComparingInt(match -> -match.cluster().size()))
        .toList();
  }

  /** Takes the nearest enrolled face for each of the cluster's faces in turn. */
  private static Optional<Match> match(Cluster cluster, Iterator<List<Neighbor>> nearest) {
    List<Neighbor> votes =
        Stream.generate(() -> nearest.next().get(0))
            .limit(cluster.faces.size())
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
