package dev.facespace.internal.method;

import dev.facespace.feature.FeatureExtractor;
import dev.facespace.recipe.Appearance;
import java.util.Arrays;
import java.util.Optional;

/** The {@code local} recipe: texture and shading, with no neural embedding. */
public final class LocalMethod extends FramedMethod {
  private static final FeatureExtractor FEATURES =
      FeatureExtractor.join(FaceFeatures.STEADY, FaceFeatures.SHADING, new Hardness());

  public LocalMethod(Settings settings) {
    super(settings, FaceFeatures.FRAMING, FEATURES);
  }

  @Override
  public MatcherTrainer matching() {
    return settings.has(Option.EXTRACTOR)
        ? super.matching()
        : new NearestNeighbors(new LocalTrainer(settings), settings);
  }

  /** Untrained, the shading would make different people under one lamp look alike. */
  @Override
  public float[] signature(Appearance face) {
    return settings.has(Option.EXTRACTOR)
        ? super.signature(face)
        : Arrays.copyOf(face.features().toFloats(), FaceFeatures.Lengths.STEADY);
  }

  @Override
  public Optional<String> impostors() {
    return settings.has(Option.EXTRACTOR) ? super.impostors() : Optional.of("texture");
  }
}
