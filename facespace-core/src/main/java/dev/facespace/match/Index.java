package dev.facespace.match;

import dev.facespace.internal.Parallel;
import dev.facespace.internal.Require;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Labelled vectors, searched exactly for those nearest to a probe. Of rows at the same distance,
 * the one added first comes first. An answer does not depend on the other probes of its batch, or
 * on the steps in which the rows were added. Immutable and thread-safe.
 */
public final class Index {
  /** Segments are joined up to this many rows, which bounds how often a row is copied. */
  private static final int LARGEST_JOINED = 1 << 15;

  /** Sizes of the pieces of work, tuned for speed: {@code facespace-bench/run Search}. */
  private static final int FEW_PROBES = 64;

  private static final int GROUP = 256;
  private static final double WORTH_SHARING = 5e5;

  private final Distance distance;
  private final List<Segment> segments;
  private final int[] firstRows;
  private final int size;

  private Index(Distance distance, List<Segment> segments) {
    this.distance = distance;
    this.segments = segments;
    firstRows = segments.stream().mapToInt(segment -> segment.first).toArray();
    size = segments.stream().mapToInt(Segment::size).sum();
  }

  /** An index of the rows, with one label for each. */
  public static Index of(Matrix rows, int[] labels, Distance distance) {
    return new Index(distance, List.of()).plus(rows, labels);
  }

  /** This index and some more rows, in amortised constant time a row. */
  public Index plus(Matrix rows, int[] labels) {
    if (labels.length != rows.rows()) {
      throw new IllegalArgumentException(
          "There are " + labels.length + " labels for " + rows.rows() + " rows; each needs one.");
    }
    if (labels.length == 0) {
      return this;
    }
    requireComparable(rows);
    List<Segment> grown = new ArrayList<>(segments);
    Segment last = new Segment(size, rows, labels.clone());
    while (!grown.isEmpty()) {
      int previous = grown.get(grown.size() - 1).size();
      if (previous > 2 * last.size() || previous + last.size() > LARGEST_JOINED) {
        break;
      }
      last = grown.remove(grown.size() - 1).followedBy(last);
    }
    grown.add(last);
    return new Index(distance, grown);
  }

  private void requireComparable(Matrix vectors) {
    if (size > 0 && vectors.rows() > 0) {
      BuiltInDistance.requireLength(vectors.columns(), segments.get(0).rows.columns());
    }
    if (!vectors.isFinite()) {
      throw new IllegalArgumentException(
          "A vector holds NaN or infinity; its values must be finite.");
    }
  }

  public int size() {
    return size;
  }

  /** A copy of one vector. */
  public float[] row(int row) {
    Segment segment = segmentOf(row);
    return segment.rows.row(row - segment.first);
  }

  public int label(int row) {
    Segment segment = segmentOf(row);
    return segment.labels[row - segment.first];
  }

  private Segment segmentOf(int row) {
    int found = Arrays.binarySearch(firstRows, Objects.checkIndex(row, size));
    return segments.get(found >= 0 ? found : -found - 2);
  }

  /** For each probe its {@code k} nearest rows, or all if there are fewer, nearest first. */
  public List<List<Neighbor>> nearest(Matrix probes, int k) {
    return search(probes, k, false);
  }

  /** For each probe the nearest row of each of its {@code k} nearest labels, nearest first. */
  public List<List<Neighbor>> nearestLabels(Matrix probes, int k) {
    return search(probes, k, true);
  }

  private List<List<Neighbor>> search(Matrix probes, int k, boolean distinctLabels) {
    Require.atLeast("k", k, 1);
    requireComparable(probes);
    int count = probes.rows();
    if (count == 0) {
      return List.of();
    }
    List<Optional<Sieve>> sieves =
        segments.stream().map(segment -> segment.sieveFor(count, distance)).toList();
    // Many probes are shared out among the workers; for a few, the rows are.
    boolean large = (double) count * size * probes.columns() > WORTH_SHARING;
    int workers = large && !Parallel.onWorker() ? Parallel.THREADS : 1;
    int parts = count < FEW_PROBES ? workers : 1;
    int groups =
        count < FEW_PROBES ? 1 : Math.min(count, workers * (1 + (count - 1) / (workers * GROUP)));
    Shortlist[][] searches = new Shortlist[parts][count];
    Parallel.forEach(
        groups * parts,
        task -> {
          int part = task % parts;
          int from = (int) ((long) count * (task / parts) / groups);
          Shortlist[] group =
              new Shortlist[(int) ((long) count * (task / parts + 1) / groups) - from];
          Arrays.setAll(
              group, p -> new Shortlist(probes.row(from + p), distance, k, distinctLabels));
          for (int s = 0; s < segments.size(); s++) {
            Segment segment = segments.get(s);
            sieves
                .get(s)
                .ifPresentOrElse(
                    sieve -> sieve.sift(group, part, parts),
                    () -> segment.scan(group, part, parts));
          }
          System.arraycopy(group, 0, searches[part], from, group.length);
        });
    for (int part = 1; part < parts; part++) {
      for (int p = 0; p < count; p++) {
        searches[0][p].merge(searches[part][p]);
      }
    }
    return Arrays.stream(searches[0]).map(Shortlist::nearestFirst).toList();
  }
}
