package dev.facespace.album;

import dev.facespace.Progress;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.threshold.TemplateCells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicInteger;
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

  /** More open clusters than this are too many for an exact search, and are thinned out first. */
  private static final int MANY = 10_000;

  /** Well above the error of a similarity that was computed in floats. */
  private static final double ROUNDING = 1e-4;

  private record Pair(int first, int second, double similarity) {}

  private final List<Cluster> clusters;
  private final JoinThresholds thresholds;
  private final int[] parents;

  /** No pair that is less similar is joined. */
  private final double least;

  /** Of the album's clusters, which may be more than these. */
  private int count;

  private Linkage(List<Cluster> clusters, JoinThresholds thresholds, double least, int count) {
    this.clusters = clusters;
    this.thresholds = thresholds;
    this.parents = IntStream.range(0, clusters.size()).toArray();
    this.least = least;
    this.count = count;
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
    List<Cluster> closed = clusters.stream().filter(isOpen.negate()).toList();
    List<Cluster> open = clusters.stream().filter(isOpen).toList();
    List<Cluster> all =
        new ArrayList<>(
            open.size() > MANY ? joinSure(open, clusters.size(), thresholds, progress) : open);
    int probes = all.size();
    all.addAll(closed);
    return new Linkage(all, thresholds, thresholds.least(), all.size()).run(probes, progress);
  }

  /**
   * Joins the clusters that are plainly one person, within each cell on its own. That is quick, and
   * leaves far fewer to the search among all.
   */
  private static List<Cluster> joinSure(
      List<Cluster> clusters, int count, JoinThresholds thresholds, Progress progress) {
    List<List<Integer>> cells =
        cellsOf(clusters).divide(IntStream.range(0, clusters.size()).boxed().toList());
    List<Cluster> left = new ArrayList<>();
    AtomicInteger done = new AtomicInteger();
    Parallel.stream(
        cells,
        cell ->
            new Linkage(
                    cell.stream().map(clusters::get).toList(),
                    thresholds,
                    thresholds.sure(count),
                    count)
                .run(cell.size(), Progress.NONE),
        joined -> {
          left.addAll(joined);
          progress.report("Grouping faces", done.incrementAndGet(), cells.size());
        });
    return left;
  }

  private static TemplateCells cellsOf(List<Cluster> clusters) {
    return new TemplateCells(some -> Cluster.means(some.stream().map(clusters::get).toList()));
  }

  /** Starts from the first so many clusters, and goes on with those that have grown. */
  private List<Cluster> run(int first, Progress progress) {
    List<Integer> open = IntStream.range(0, first).boxed().toList();
    while (!open.isEmpty()) {
      List<Pair> pairs = new ArrayList<>();
      cellsOf(clusters)
          .search(
              open,
              roots(),
              NEIGHBORS,
              least,
              progress,
              (probe, neighbor, similarity) -> pairs.add(new Pair(probe, neighbor, similarity)));
      open = drain(pairs);
    }
    return roots().stream().map(clusters::get).toList();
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
      if (similarity < least || similarity < thresholds.needed(a, b, count)) {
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
