package dev.facespace.recipe;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Pixels;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.subspace.Lda;
import java.util.EnumSet;
import java.util.Set;

/** The {@code local} recipe. */
class LocalMethod implements Method {
  private static final Size SIZE = new Size(64, 80);

  final Settings settings;

  LocalMethod(Settings settings) {
    this.settings = settings;
  }

  @Override
  public Set<Option> options() {
    return EnumSet.of(Option.COMPONENTS, Option.SHRINKAGE, Option.METRIC, Option.NEIGHBORS);
  }

  @Override
  public Image crop(Image picture, Face face) {
    return Framing.PORTRAIT.withSize(SIZE).crop(picture, face);
  }

  @Override
  public Image cropWhole(Image picture) {
    return picture.resize(SIZE);
  }

  @Override
  public FeatureExtractor extractor() {
    return Pixels.of(SIZE);
  }

  @Override
  public Matching matching() {
    return new NearestNeighbors(SubspaceLearner.lda(settings, Lda.regularized()), settings);
  }

  @Override
  public String describeCrop() {
    return "64x80";
  }
}
