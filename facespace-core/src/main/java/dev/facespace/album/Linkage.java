package dev.facespace.album;

import dev.facespace.Progress;
import dev.facespace.internal.threshold.TemplateCells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Average linkage (Sokal and Michener, 1958) in linear memory: it joins the two most similar
 * clusters for as long as they are similar enough.
 *
 * <p>Only pairs among each cluster's nearest neighbours are tried. A joined cluster is never more
 * similar to a third than the nearer of its parts was, so a listed similarity is an upper bound,
 * and is computed again when its turn comes. Rounds repeat until one joins nothing.
 */
final class Linkage {
  /** A cluster that grows is searched again, so a short list only costs another round. */
  private static final int NEIGHBORS = 12;

  /** Cells searched in a large album's first round. With 2, made-up albums lost 0.002 of F. */
  private static final int FIRST_SEARCHED = 4;

  /** Well above the error of a similarity that was computed in floats. */
  private static final double ROUNDING = 1e-4;

  private record Pair(int first, int second, double similarity) {}

  private final List<Cluster> clusters;
  private final JoinThresholds thresholds;
  private final int[] parents;
  private int count;

  private Linkage(List<Cluster> clusters, JoinThresholds thresholds) {
    this.clusters = clusters;
    this.thresholds = thresholds;
    this.parents = IntStream.range(0, clusters.size()).toArray();
    this.count = clusters.size();
  }

  /**
   * The clusters that are left when these have been joined, which changes them.
   *
   * @param isOpen picks the clusters to start from. No two of the others can be joined.
   */
  static List<Cluster> join(
      List<Cluster> clusters,
      Predicate<Cluster> isOpen,
      JoinThresholds thresholds,
      Progress progress) {
    Linkage linkage = new Linkage(clusters, thresholds);
    TemplateCells cells =
        new TemplateCells(
            clusters.size(), some -> Cluster.means(some.stream().map(clusters::get).toList()));
    List<Integer> open =
        linkage.roots().stream().filter(i -> isOpen.test(clusters.get(i))).toList();
    if (open.size() > TemplateCells.MOST_EXACT) {
      // A quick round joins most faces, which leaves far fewer clusters to the thorough ones.
      linkage.round(open, cells, FIRST_SEARCHED, progress);
      open = open.stream().map(linkage::root).distinct().toList();
    }
    while (!open.isEmpty()) {
      open = linkage.round(open, cells, TemplateCells.MOST_SEARCHED, progress);
    }
    return linkage.roots().stream().map(clusters::get).toList();
  }

  /** Joins some clusters with their neighbours, and tells which clusters have grown. */
  private List<Integer> round(
      List<Integer> probes, TemplateCells cells, int searched, Progress progress) {
    List<Pair> pairs = new ArrayList<>();
    cells.search(
        probes,
        roots(),
        searched,
        NEIGHBORS,
        thresholds.least(),
        progress,
        (first, second, similarity) -> pairs.add(new Pair(first, second, similarity)));
    List<Integer> grown = drain(pairs);
    cells.place(grown);
    return grown;
  }

  /** Joins these pairs if they are similar enough, and tells which clusters have grown. */
  private List<Integer> drain(List<Pair> pairs) {
    // Sorting numbers, each a distance and an index, is several times as fast as a heap of pairs.
    long[] order = new long[pairs.size()];
    Arrays.setAll(
        order,
        i ->
            (long) Float.floatToIntBits((float) Math.abs(1 - pairs.get(i).similarity())) << 32 | i);
    Arrays.sort(order);
    PriorityQueue<Pair> waiting =
        new PriorityQueue<>(Comparator.comparingDouble(pair -> -pair.similarity()));
    List<Integer> grown = new ArrayList<>();
    for (int next = 0; next < order.length || !waiting.isEmpty(); ) {
      boolean waited =
          next == order.length
              || (!waiting.isEmpty()
                  && waiting.element().similarity() > pairs.get((int) order[next]).similarity());
      Pair pair = waited ? waiting.remove() : pairs.get((int) order[next++]);
      int first = root(pair.first());
      int second = root(pair.second());
      if (first == second) {
        continue;
      }
      Cluster a = clusters.get(first);
      Cluster b = clusters.get(second);
      double similarity = a.similarity(b);
      if (similarity < thresholds.needed(a, b, count)) {
        continue; // If either grows, the next round finds the pair again.
      }
      if (similarity < pair.similarity() - ROUNDING) {
        waiting.add(new Pair(first, second, similarity));
      } else if (a.mayJoin(b, thresholds)) {
        grown.add(a.size() >= b.size() ? absorb(first, second) : absorb(second, first));
      }
    }
    return grown.stream().map(this::root).distinct().toList();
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

  private List<Integer> roots() {
    return IntStream.range(0, parents.length).filter(i -> parents[i] == i).boxed().toList();
  }
}
