package dev.facespace.internal.method;

import static dev.facespace.feature.FeatureExtractor.chain;

import dev.facespace.detect.Framing;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Gabor;
import dev.facespace.feature.Grid;
import dev.facespace.feature.Lbp;
import dev.facespace.feature.TanTriggs;
import dev.facespace.image.Size;
import dev.facespace.recipe.Metric;
import dev.facespace.subspace.Lda;

/**
 * The {@code expressions} recipe. A label spans many people and overlaps the next, so the LDA is
 * shrunk hard, and a face goes to the nearest label's mean rather than to the nearest face.
 */
public final class ExpressionsMethod extends FramedMethod {
  private static final Framing FRAMING = new Framing(new Size(64, 64), 0.42, 0.3);

  private static final FeatureExtractor FEATURES =
      FeatureExtractor.join(
          chain(TanTriggs.standard(), Gabor.magnitudes(4, Grid.of(12, 12).folded())),
          Lbp.of(2, Grid.of(8, 8).folded().weighted(0.35)));

  private static final Lda LDA = Lda.withShrinkage(1);
  private static final double PULL = 0.95;

  public ExpressionsMethod(Settings settings) {
    super(settings, FRAMING, FEATURES);
  }

  @Override
  public Purpose purpose() {
    return Purpose.KINDS_OF_FACE;
  }

  /** Two labels give one axis, on which a cosine could only be 1 or -1. */
  @Override
  public MatcherTrainer matching() {
    Settings measured =
        settings.has(Option.METRIC) ? settings : settings.with(Option.METRIC, Metric.EUCLIDEAN);
    SpaceTrainer learner = new MeanPull(SubspaceTrainer.lda(measured, LDA), PULL, 0);
    return new NearestNeighbors(learner, settings);
  }
}
