package dev.facespace.recipe;

import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import java.util.Arrays;

/**
 * An embedding's direction as whole numbers about 128, so that a face's features stay bytes. The
 * largest value fills the range, so nothing is clipped.
 */
record ByteEmbedding(FeatureExtractor embedding) implements FeatureExtractor {
  private static final int ZERO = 128;

  @Override
  public float[] extract(Image picture) {
    float[] values = embedding.extract(picture);
    float largest = Float.MIN_NORMAL;
    for (float value : values) {
      largest = Math.max(largest, Math.abs(value));
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = ZERO + Math.round((ZERO - 1) * values[i] / largest);
    }
    return values;
  }

  /** The unit vectors that these bytes stand for. */
  static Matrix restored(Samples bytes) {
    float[] values = new float[bytes.count() * bytes.dimension()];
    Arrays.fill(values, -ZERO);
    for (int row = 0, next = 0; row < bytes.count(); row++) {
      for (float value : bytes.row(row)) {
        values[next++] += value;
      }
    }
    return Matrix.of(bytes.count(), bytes.dimension(), values).withUnitRows();
  }

  @Override
  public String describe() {
    return embedding.describe();
  }
}
