package dev.facespace.internal.matcher;

import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Reducer;
import java.util.Optional;

/**
 * What a space is fitted to: faces in memory, a fold of them, or batches of more than fit there.
 *
 * @param sample the training faces' features, or some of them
 */
public record TrainingData(AxesFitter fit, Samples sample) {
  /** Fits PCA or LDA to one group of the features, and keeps at most so many axes. */
  public interface AxesFitter {
    Axes axes(Reducer reducer, FeatureGroup group, int most);
  }

  public static TrainingData of(Samples features, int[] labels) {
    return new TrainingData(
        (reducer, group, most) ->
            Axes.of(reducer.fit(group.toLearnFrom(features), labels).truncated(most), group),
        features);
  }

  public static TrainingData of(Batches all, Samples sample) {
    return new TrainingData(
        (reducer, group, most) -> Axes.of(reducer.fit(group.of(all)).truncated(most), group),
        sample);
  }

  /**
   * Only the training rows count. All folds share one Gram matrix, and can project no other
   * features than these.
   */
  static TrainingData ofFold(Samples features, int[] labels, int[] training) {
    return new TrainingData(
        (reducer, group, most) -> {
          Matrix all = reducer.coordinates(group.toLearnFrom(features), labels, training);
          Matrix kept = all.columns(0, Math.min(most, all.columns()));
          return new Axes(
              same -> kept, Axes.variances(kept.selectRows(training)), Optional.empty());
        },
        features.select(training));
  }

  public Axes axes(Reducer reducer, FeatureGroup group) {
    return fit.axes(reducer, group, Integer.MAX_VALUE);
  }
}
