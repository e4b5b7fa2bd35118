package dev.facespace.internal.method;

import static dev.facespace.feature.FeatureExtractor.chain;
import static dev.facespace.feature.FeatureExtractor.join;

import dev.facespace.detect.Framing;
import dev.facespace.feature.Centering;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Gabor;
import dev.facespace.feature.Grid;
import dev.facespace.feature.Lbp;
import dev.facespace.feature.TanTriggs;
import dev.facespace.image.Size;
import dev.facespace.internal.matcher.LeastError;
import java.util.Set;

/** The {@code subspaces} recipe. Its grids are not folded, so that left differs from right. */
public final class SubspacesMethod {
  /** What files of format 1 were made with, so it must not change. */
  private static final FeatureExtractor RELEASED =
      join(Gabor.magnitudes(4, Grid.of(8, 8)), Lbp.of(2, Grid.of(6, 6).weighted(0.35)));

  /**
   * The centred head tells the pose. The whole crop tells people apart: its fine grid in hard
   * light, and its wide cells as they turn. Grids and weights were chosen on head poses, ORL and
   * Yale B.
   */
  private static final FeatureExtractor FEATURES =
      join(
          chain(Centering.standard(), RELEASED),
          chain(TanTriggs.standard(), Gabor.magnitudes(4, Grid.of(16, 16).weighted(0.85))),
          Lbp.of(2, Grid.of(3, 8).weighted(0.7)));

  private SubspacesMethod() {}

  static Method of(Settings settings) {
    return Method.framed(
        Method.Purpose.PEOPLE,
        Set.of(Option.COMPONENTS, Option.VARIANCE, Option.PROBABILISTIC, Option.EXTRACTOR),
        Framing.PORTRAIT.withSize(new Size(64, 64)),
        settings.has(Option.FORMAT_1) ? RELEASED : FEATURES,
        settings,
        new LeastError(SingleSubspace.pca(settings).reducer(), settings.has(Option.PROBABILISTIC)));
  }
}
