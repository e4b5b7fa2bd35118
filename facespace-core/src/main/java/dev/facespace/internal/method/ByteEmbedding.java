package dev.facespace.internal.method;

import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;

/**
 * An embedding's direction as whole numbers up to 255, so that a face's features stay bytes. Each
 * value takes two, since one alone would move a cosine by enough to change close decisions.
 */
record ByteEmbedding(FeatureExtractor embedding) implements FeatureExtractor {
  private static final int BASE = 256;
  private static final int ZERO = BASE * BASE / 2;

  @Override
  public float[] extract(Image picture) {
    float[] values = embedding.extract(picture);
    float largest = Float.MIN_NORMAL;
    for (float value : values) {
      largest = Math.max(largest, Math.abs(value));
    }
    float[] digits = new float[2 * values.length];
    for (int i = 0; i < values.length; i++) {
      int whole = ZERO + Math.round((ZERO - 1) * (values[i] / largest));
      digits[2 * i] = Math.floorDiv(whole, BASE);
      digits[2 * i + 1] = whole % BASE;
    }
    return digits;
  }

  /** The unit vectors that these bytes stand for. */
  static Matrix restored(Samples bytes) {
    int length = bytes.dimension() / 2;
    float[] values = new float[bytes.count() * length];
    for (int row = 0; row < bytes.count(); row++) {
      float[] digits = bytes.row(row);
      for (int i = 0; i < length; i++) {
        values[row * length + i] = BASE * digits[2 * i] + digits[2 * i + 1] - ZERO;
      }
    }
    return Matrix.of(bytes.count(), length, values).withUnitRows();
  }

  @Override
  public String describe() {
    return embedding.describe();
  }
}
