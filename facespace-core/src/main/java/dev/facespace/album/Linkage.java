package dev.facespace.album;

import dev.facespace.Progress;
import dev.facespace.internal.threshold.TemplateIndex;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Neighbor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Average linkage (Sokal and Michener, 1958) in linear memory: it joins the two most similar
 * clusters for as long as they are similar enough.
 *
 * <p>Only pairs among each cluster's nearest neighbours are queued. A joined cluster is never more
 * similar to a third than the nearer of its parts was, so a queued similarity is an upper bound,
 * and is computed again when its turn comes. Rounds repeat until one joins nothing.
 */
final class Linkage {
  private static final int NEIGHBORS = 12;
  private static final int PROBES_A_STEP = 2048;

  private static final double ROUNDING = 1e-4;

  private record Pair(int first, int second, double similarity) {}

  private final List<Cluster> clusters;
  private final JoinThresholds thresholds;
  private final int[] parents;
  private int count;
  private final PriorityQueue<Pair> queue =
      new PriorityQueue<>(
          Comparator.comparingDouble((Pair pair) -> -pair.similarity())
              .thenComparingInt(Pair::first)
              .thenComparingInt(Pair::second));

  private Linkage(List<Cluster> clusters, JoinThresholds thresholds) {
    this.clusters = clusters;
    this.thresholds = thresholds;
    this.parents = IntStream.range(0, clusters.size()).toArray();
    this.count = clusters.size();
  }

  /** The clusters that are left when these have been joined, which changes them. */
  static List<Cluster> join(List<Cluster> clusters, JoinThresholds thresholds, Progress progress) {
    Linkage linkage = new Linkage(clusters, thresholds);
    int[] changed = linkage.roots();
    while (changed.length > 0) {
      linkage.queueNeighbors(changed, progress);
      changed = linkage.drain();
    }
    return IntStream.of(linkage.roots()).mapToObj(clusters::get).toList();
  }

  /** Searches each batch among the clusters up to itself, so that no pair is compared twice. */
  private void queueNeighbors(int[] probes, Progress progress) {
    Set<Integer> waiting = IntStream.of(probes).boxed().collect(Collectors.toSet());
    int[] settled = IntStream.of(roots()).filter(root -> !waiting.contains(root)).toArray();
    TemplateIndex index = TemplateIndex.of(means(settled), settled);
    for (int from = 0; from < probes.length; from += PROBES_A_STEP) {
      progress.report("Grouping faces", from, probes.length);
      int[] batch = IntStream.of(probes).skip(from).limit(PROBES_A_STEP).toArray();
      Matrix means = means(batch);
      index = index.plus(means, batch);
      List<List<Neighbor>> nearest = index.nearest(means, NEIGHBORS + 1);
      for (int i = 0; i < batch.length; i++) {
        for (Neighbor neighbor : nearest.get(i)) {
          offer(new Pair(batch[i], neighbor.label(), 1 - neighbor.distance()));
        }
      }
    }
  }

  private void offer(Pair pair) {
    if (pair.first() != pair.second() && pair.similarity() >= thresholds.least()) {
      queue.add(pair);
    }
  }

  /** Joins the queued pairs, and tells which clusters have grown. */
  private int[] drain() {
    List<Integer> grown = new ArrayList<>();
    while (!queue.isEmpty()) {
      Pair pair = queue.remove();
      int first = root(pair.first());
      int second = root(pair.second());
      if (first == second) {
        continue;
      }
      Cluster a = clusters.get(first);
      Cluster b = clusters.get(second);
      double similarity = a.similarity(b);
      if (similarity < pair.similarity() - ROUNDING) {
        offer(new Pair(first, second, similarity));
      } else if (similarity >= thresholds.needed(a, b, count) && a.mayJoin(b, thresholds)) {
        grown.add(a.size() >= b.size() ? absorb(first, second) : absorb(second, first));
      }
    }
    return grown.stream().mapToInt(this::root).distinct().toArray();
  }

  private int absorb(int larger, int smaller) {
    clusters.get(larger).absorb(clusters.get(smaller));
    parents[smaller] = larger;
    count--;
    return larger;
  }

  private int root(int cluster) {
    int root = cluster;
    while (parents[root] != root) {
      root = parents[root];
    }
    return root;
  }

  private int[] roots() {
    return IntStream.range(0, parents.length).filter(i -> parents[i] == i).toArray();
  }

  private Matrix means(int[] chosen) {
    return Cluster.means(IntStream.of(chosen).mapToObj(clusters::get).toList());
  }
}
