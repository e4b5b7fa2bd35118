package dev.facespace.match;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/**
 * One probe with the nearest rows that it has met so far, or the nearest row of each of the nearest
 * labels. The order of meeting them makes no difference. Not thread-safe.
 */
final class Shortlist {
  private static final Comparator<Neighbor> NEAREST_FIRST =
      (a, b) ->
          a.distance() != b.distance()
              ? Double.compare(a.distance(), b.distance())
              : Integer.compare(a.row(), b.row());

  private final float[] probe;
  private final Distance measure;
  private final int capacity;
  private final boolean distinctLabels;
  private final TreeSet<Neighbor> kept = new TreeSet<>(NEAREST_FIRST);
  private final Map<Integer, Neighbor> byLabel = new HashMap<>();
  private double reach = Double.POSITIVE_INFINITY;

  Shortlist(float[] probe, Distance measure, int capacity, boolean distinctLabels) {
    this.probe = probe;
    this.measure = measure;
    this.capacity = capacity;
    this.distinctLabels = distinctLabels;
  }

  /** An empty list with the same rules. */
  Shortlist blank() {
    return new Shortlist(probe, measure, capacity, distinctLabels);
  }

  float[] probe() {
    return probe;
  }

  /** No row farther than this can still get on the list. */
  double reach() {
    return reach;
  }

  /** Measures the exact distance to one of a segment's rows. */
  void examine(Segment segment, int row) {
    offer(segment.first + row, segment.labels[row], measure.between(probe, segment.rows.row(row)));
  }

  /** Takes in what the same probe found among other rows. */
  void merge(Shortlist other) {
    other.kept.forEach(found -> offer(found.row(), found.label(), found.distance()));
  }

  void offer(int row, int label, double distance) {
    if (distance > reach) {
      return;
    }
    if (Double.isNaN(distance)) {
      throw new IllegalArgumentException(
          "The distance to row " + row + " is NaN; it must be a number.");
    }
    Neighbor neighbor = new Neighbor(row, label, distance);
    if (distinctLabels) {
      Neighbor rival = byLabel.get(label);
      if (rival != null) {
        if (NEAREST_FIRST.compare(rival, neighbor) <= 0) {
          return;
        }
        kept.remove(rival);
      }
      byLabel.put(label, neighbor);
    }
    kept.add(neighbor);
    if (kept.size() > capacity) {
      Neighbor dropped = Objects.requireNonNull(kept.pollLast());
      if (distinctLabels) {
        byLabel.remove(dropped.label());
      }
    }
    if (kept.size() == capacity) {
      reach = kept.last().distance();
    }
  }

  List<Neighbor> nearestFirst() {
    return List.copyOf(kept);
  }
}
