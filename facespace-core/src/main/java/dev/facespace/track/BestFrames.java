package dev.facespace.track;

import dev.facespace.recipe.Identification;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The frames that a track keeps: the best of each stretch of its time. The stretches double in
 * length as the track goes on, so a visit of any length keeps a few, spread over all of it.
 */
final class BestFrames {

  /** The most frames kept. It bounds a visit's memory; {@code VisitsBenchmark} measures so many. */
  private static final int MOST = 12;

  /** Seconds at first: three frames at the tracker's pace, so that a short visit gets several. */
  private static final double FIRST_STRETCH = 0.3;

  /** An observation must be this much better than its stretch's best to be worth describing. */
  private static final double GAIN = 1.15;

  /**
   * Frames with less than this share of the best quality do not vote: they are turned or blurred.
   */
  private static final double FAIR = 0.6;

  private final NavigableMap<Long, DescribedFace> best = new TreeMap<>();
  private double stretch = FIRST_STRETCH;

  boolean wouldGain(Observation seen) {
    DescribedFace rival = best.get(stretchOf(seen.seconds()));
    return rival == null || seen.quality() > GAIN * rival.quality();
  }

  void add(DescribedFace description) {
    keep(description);
    while (best.size() > MOST) {
      List<DescribedFace> all = new ArrayList<>(best.values());
      best.clear();
      stretch *= 2;
      all.forEach(this::keep);
    }
  }

  void addAll(BestFrames other) {
    other.best.values().forEach(this::add);
  }

  private void keep(DescribedFace description) {
    best.merge(
        stretchOf(description.seconds()), description, (a, b) -> b.quality() > a.quality() ? b : a);
  }

  private long stretchOf(double seconds) {
    return (long) (seconds / stretch);
  }

  double quality() {
    return best.values().stream().mapToDouble(DescribedFace::quality).max().orElse(0);
  }

  double similarity(DescribedFace other) {
    return best.values().stream().mapToDouble(other::similarity).max().orElse(-1);
  }

  /** The median over the frames that vote. */
  double typicalSimilarity(DescribedFace other) {
    double[] all = voters().stream().mapToDouble(other::similarity).sorted().toArray();
    return all[all.length / 2];
  }

  /** Whether none of the other's frames would vote beside these. */
  boolean outweighs(BestFrames other) {
    return other.quality() < FAIR * quality();
  }

  /** The frames that are good enough to vote. */
  private List<DescribedFace> voters() {
    double least = FAIR * quality();
    return best.values().stream().filter(one -> one.quality() >= least).toList();
  }

  Keyframe keyframe() {
    DescribedFace one =
        Collections.max(best.values(), Comparator.comparingDouble(DescribedFace::quality));
    return new Keyframe(one.seconds(), one.answer().face(), one.signature());
  }

  Identification verdict() {
    return Majority.of(
        voters().stream()
            .sorted(Comparator.comparingDouble(DescribedFace::quality).reversed())
            .map(DescribedFace::answer)
            .toList());
  }
}
