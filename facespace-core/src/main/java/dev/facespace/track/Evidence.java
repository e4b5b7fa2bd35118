package dev.facespace.track;

import dev.facespace.recipe.Identification;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The descriptions that a track keeps: the best of each stretch of its time. The stretches double
 * in length as the track goes on, so a visit of any length keeps a few, spread over all of it.
 */
final class Evidence {
  private static final int MOST = 12;
  private static final double FIRST_STRETCH = 0.3;

  /** A look must be this much better than its stretch's best to be worth describing. */
  private static final double GAIN = 1.15;

  /** Looks with less than this share of the best quality have no say. */
  private static final double FAIR = 0.6;

  private final NavigableMap<Long, Description> best = new TreeMap<>();
  private double stretch = FIRST_STRETCH;

  boolean wouldGain(Look look) {
    Description rival = best.get(stretchOf(look.seconds()));
    return rival == null || look.quality() > GAIN * rival.quality();
  }

  void add(Description description) {
    keep(description);
    while (best.size() > MOST) {
      List<Description> all = new ArrayList<>(best.values());
      best.clear();
      stretch *= 2;
      all.forEach(this::keep);
    }
  }

  void addAll(Evidence other) {
    other.best.values().forEach(this::add);
  }

  private void keep(Description description) {
    best.merge(
        stretchOf(description.seconds()), description, (a, b) -> b.quality() > a.quality() ? b : a);
  }

  private long stretchOf(double seconds) {
    return (long) (seconds / stretch);
  }

  double quality() {
    return best.values().stream().mapToDouble(Description::quality).max().orElse(0);
  }

  double similarity(Description other) {
    return best.values().stream().mapToDouble(other::similarity).max().orElse(-1);
  }

  /** The median over the descriptions that have a say. */
  double typicalSimilarity(Description other) {
    double[] all = jury().stream().mapToDouble(other::similarity).sorted().toArray();
    return all[all.length / 2];
  }

  /** Whether none of the other's descriptions would have a say beside these. */
  boolean outweighs(Evidence other) {
    return other.quality() < FAIR * quality();
  }

  /** The descriptions that are good enough to have a say. */
  private List<Description> jury() {
    double least = FAIR * quality();
    return best.values().stream().filter(one -> one.quality() >= least).toList();
  }

  Identification verdict() {
    return Majority.of(
        jury().stream()
            .sorted(Comparator.comparingDouble(Description::quality).reversed())
            .map(Description::answer)
            .toList());
  }
}
