package dev.facespace.feature;

import dev.facespace.image.Image;

/** A step, then an extractor. */
record Chain(Preprocessor step, FeatureExtractor extractor) implements FeatureExtractor {
  @Override
  public float[] extract(Image picture) {
    return extractor.extract(step.apply(picture));
  }

  @Override
  public String describe() {
    return step.describe() + " > " + extractor.describe();
  }
}
