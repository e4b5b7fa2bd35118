package dev.facespace.internal.method;

import static dev.facespace.feature.FeatureExtractor.chain;

import dev.facespace.detect.Framing;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Gabor;
import dev.facespace.feature.Grid;
import dev.facespace.feature.Lbp;
import dev.facespace.feature.TanTriggs;
import dev.facespace.image.Size;
import dev.facespace.internal.matcher.MeanPull;
import dev.facespace.subspace.Lda;

/**
 * The {@code expressions} recipe. A label spans many people and overlaps the next, so the LDA is
 * shrunk hard, and a face goes to the nearest label's mean rather than to the nearest face. The
 * settings were chosen on the smiles and on Yale's expressions.
 */
public final class ExpressionsMethod {
  private static final Framing FRAMING = new Framing(new Size(64, 64), 0.42, 0.3);

  private static final FeatureExtractor FEATURES =
      FeatureExtractor.join(
          chain(TanTriggs.standard(), Gabor.magnitudes(4, Grid.of(12, 12).folded())),
          Lbp.of(2, Grid.of(8, 8).folded().weighted(0.35)));

  private ExpressionsMethod() {}

  /**
   * Two labels give one axis, on which a cosine could only be 1 or -1, so the distance is
   * Euclidean.
   */
  static Method of(Settings settings) {
    SingleSubspace lda =
        SingleSubspace.lda(
            settings.withDistance(settings.distance().orElse(NamedDistance.EUCLIDEAN)),
            Lda.withShrinkage(1));
    return Method.framed(
        Method.Purpose.KINDS_OF_FACE,
        Method.OF_LDA,
        FRAMING,
        FEATURES,
        settings,
        settings.nearestIn(lda, new MeanPull(0.95, 0)));
  }
}
