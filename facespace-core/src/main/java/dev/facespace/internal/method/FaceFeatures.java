package dev.facespace.internal.method;

import static dev.facespace.feature.FeatureExtractor.chain;
import static dev.facespace.feature.FeatureExtractor.join;

import dev.facespace.detect.Framing;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Gabor;
import dev.facespace.feature.Grid;
import dev.facespace.feature.Lbp;
import dev.facespace.feature.Preprocessor;
import dev.facespace.feature.TanTriggs;
import dev.facespace.image.Size;
import dev.facespace.internal.matcher.FeatureGroup;

/**
 * The local features that tell people apart, in two groups. Within a group, the weights give the
 * extractors about equal variance. Grids and weights were chosen on random splits of ORL, Yale B
 * and LFW.
 */
final class FaceFeatures {
  /** From the brow to the chin, with little hair or background. */
  static final Framing FRAMING = new Framing(new Size(64, 80), 0.39, 0.33);

  /** Texture after lighting normalisation, which holds in any light. */
  static final FeatureExtractor STEADY =
      join(
          chain(TanTriggs.standard(), Gabor.magnitudes(4, Grid.of(16, 20).weighted(0.7))),
          chain(
              Preprocessor.resize(new Size(42, 52)),
              chain(TanTriggs.standard(), Gabor.magnitudes(4, Grid.of(12, 15)))));

  /** Shading, which tells more in even light and across poses, but moves with the lamp. */
  static final FeatureExtractor SHADING =
      join(
          Gabor.phases(4, Grid.of(12, 15).folded()),
          Lbp.of(2, Grid.of(8, 10).folded().weighted(0.75)));

  /** Every recipe that draws {@link #STEADY} puts it first. */
  static final FeatureGroup STEADY_GROUP = FeatureGroup.first(STEADY);

  private FaceFeatures() {}
}
