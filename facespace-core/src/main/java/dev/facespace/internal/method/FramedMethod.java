package dev.facespace.internal.method;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;
import dev.facespace.subspace.Lda;
import java.util.EnumSet;
import java.util.Set;

/** A method with one framing and one extractor. Unless it says otherwise, it learns an LDA. */
abstract class FramedMethod implements Method {
  final Settings settings;
  private final Framing framing;
  private final FeatureExtractor features;

  FramedMethod(Settings settings, Framing framing, FeatureExtractor features) {
    this.settings = settings;
    this.framing = framing;
    this.features = features;
  }

  @Override
  public Set<Option> options() {
    return EnumSet.of(
        Option.COMPONENTS, Option.SHRINKAGE, Option.METRIC, Option.NEIGHBORS, Option.EXTRACTOR);
  }

  @Override
  public final Image crop(Image picture, Face face) {
    return framing.crop(picture, face);
  }

  @Override
  public final Image cropWhole(Image picture) {
    return picture.resize(framing.size());
  }

  @Override
  public final FeatureExtractor extractor() {
    return features;
  }

  @Override
  public MatcherTrainer matching() {
    return new NearestNeighbors(SubspaceTrainer.lda(settings, Lda.regularized()), settings);
  }

  @Override
  public final String describeCrop() {
    return framing.size().toString();
  }
}
