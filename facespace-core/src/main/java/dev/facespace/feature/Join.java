package dev.facespace.feature;

import static java.util.stream.Collectors.joining;

import dev.facespace.image.Image;
import java.nio.FloatBuffer;
import java.util.List;

/** Several extractors' vectors, end to end. */
record Join(List<FeatureExtractor> parts) implements FeatureExtractor {
  @Override
  public float[] extract(Image picture) {
    List<float[]> vectors = parts.stream().map(part -> part.extract(picture)).toList();
    FloatBuffer joined = FloatBuffer.allocate(vectors.stream().mapToInt(v -> v.length).sum());
    vectors.forEach(joined::put);
    return joined.array();
  }

  @Override
  public String describe() {
    return parts.stream().map(FeatureExtractor::describe).collect(joining(" + ", "[", "]"));
  }
}
