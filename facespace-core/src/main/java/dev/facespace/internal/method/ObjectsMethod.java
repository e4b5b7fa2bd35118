package dev.facespace.internal.method;

import static dev.facespace.feature.FeatureExtractor.chain;
import static dev.facespace.feature.FeatureExtractor.join;

import dev.facespace.detect.Framing;
import dev.facespace.feature.ColorHistogram;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Gabor;
import dev.facespace.feature.Grid;
import dev.facespace.feature.Lbp;
import dev.facespace.feature.Preprocessor;
import dev.facespace.feature.ShapeContext;
import dev.facespace.image.Size;
import dev.facespace.internal.matcher.MeanPull;
import dev.facespace.internal.matcher.SpaceTrainer;
import dev.facespace.subspace.Lda;

/**
 * The {@code objects} recipe: the colour, shape and texture of whole pictures. Its grids are coarse
 * from side to side, and folded, because things turn about their upright axis. Grids and weights
 * were chosen on COIL-20 and eight kinds from Caltech 101.
 */
public final class ObjectsMethod {
  private static final FeatureExtractor FEATURES =
      join(
          ColorHistogram.of(5, Grid.WHOLE.weighted(0.5)),
          Lbp.of(1, Grid.of(1, 4).folded()).withMargin(4),
          Lbp.of(2, Grid.of(3, 5).folded()).withMargin(4),
          Lbp.of(4, Grid.of(1, 4).folded()).withMargin(4),
          Lbp.of(2, Grid.of(1, 3)).withMargin(4).byBrightness(),
          chain(
              Preprocessor.resize(new Size(64, 64)),
              join(
                  ShapeContext.of(200, Grid.WHOLE.folded()),
                  Gabor.magnitudes(4, Grid.of(6, 6).folded()))));

  private ObjectsMethod() {}

  static Method of(Settings settings) {
    SingleSubspace lda = SingleSubspace.lda(settings, Lda.regularized());
    SpaceTrainer space =
        settings.has(Option.METRIC)
            ? lda
            : new SingleSubspace(
                lda.reducer(),
                true,
                NamedDistance.COSINE,
                "LDA with every axis at the same variance");
    return Method.framed(
        Method.Purpose.KINDS_OF_PICTURE,
        Method.OF_LDA,
        Framing.PORTRAIT.withSize(new Size(96, 96)),
        FEATURES,
        settings,
        settings.nearestIn(space, MeanPull.NONE));
  }
}
