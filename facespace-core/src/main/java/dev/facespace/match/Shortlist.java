package dev.facespace.match;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * The nearest rows that one probe has met so far, or the nearest row of each of the nearest labels.
 * The order of meeting them makes no difference. Not thread-safe.
 */
final class Shortlist {
  private static final Comparator<Neighbor> NEAREST_FIRST =
      (a, b) ->
          a.distance() != b.distance()
              ? Double.compare(a.distance(), b.distance())
              : Integer.compare(a.row(), b.row());

  private final int capacity;
  private final boolean distinctLabels;
  private final TreeSet<Neighbor> kept = new TreeSet<>(NEAREST_FIRST);
  private final Map<Integer, Neighbor> byLabel = new HashMap<>();
  private double reach = Double.POSITIVE_INFINITY;

  Shortlist(int capacity, boolean distinctLabels) {
    this.capacity = capacity;
    this.distinctLabels = distinctLabels;
  }

  /** No row farther than this can still get on the list. */
  double reach() {
    return reach;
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
      byLabel.remove(kept.last().label());
      kept.remove(kept.last());
    }
    if (kept.size() == capacity) {
      reach = kept.last().distance();
    }
  }

  List<Neighbor> nearestFirst() {
    return List.copyOf(kept);
  }
}
