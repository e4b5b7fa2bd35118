package dev.facespace.recipe;

import dev.facespace.detect.Framing;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Gabor;
import dev.facespace.feature.Grid;
import dev.facespace.feature.Lbp;
import dev.facespace.image.Size;
import java.util.EnumSet;
import java.util.Set;

/** The {@code subspaces} recipe. Its grids are not folded, so that left differs from right. */
final class SubspacesMethod extends FramedMethod {
  private static final FeatureExtractor FEATURES =
      FeatureExtractor.join(
          Gabor.magnitudes(4, Grid.of(8, 8)), Lbp.of(2, Grid.of(6, 6).weighted(0.35)));

  private static final double VARIANCE = 0.9;

  SubspacesMethod(Settings settings) {
    super(settings, Framing.PORTRAIT.withSize(new Size(64, 64)), FEATURES);
  }

  @Override
  public Set<Option> options() {
    return EnumSet.of(Option.COMPONENTS, Option.VARIANCE, Option.PROBABILISTIC, Option.EXTRACTOR);
  }

  @Override
  public Matching matching() {
    return new LeastError(
        SubspaceLearner.pca(settings, VARIANCE).reducer(), settings.has(Option.PROBABILISTIC));
  }
}
