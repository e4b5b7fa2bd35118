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
import dev.facespace.image.Image;
import dev.facespace.image.Size;

/**
 * The local features that tell people apart, in two groups. Within a group, the weights give the
 * extractors about equal variance.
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

  /** The shrinkage of an LDA of either group. */
  static final double SHRINKAGE = 0.1;

  private FaceFeatures() {}

  /** Apart from the rest, because measuring them loads the picture library. */
  static final class Lengths {
    static final int STEADY = lengthOf(FaceFeatures.STEADY);
    static final int SHADING = lengthOf(FaceFeatures.SHADING);

    private Lengths() {}
  }

  private static int lengthOf(FeatureExtractor extractor) {
    return extractor.extract(Image.grey(1, 1, new byte[1])).length;
  }
}
