package dev.facespace.feature;

import dev.facespace.image.Image;
import dev.facespace.internal.Require;
import java.util.List;

/**
 * Turns a picture into a vector. An implementation must be thread-safe, give the same values for
 * the same picture, and give finite values, equally many for all pictures of one size.
 *
 * <p>Vectors of whole numbers from 0 to 255 are stored as bytes, and are the fastest to learn from.
 *
 * <pre>{@code
 * FeatureExtractor features =
 *     FeatureExtractor.chain(
 *         Preprocessor.resize(new Size(64, 80)),
 *         FeatureExtractor.join(
 *             Lbp.of(2, Grid.of(6, 7)),
 *             FeatureExtractor.chain(TanTriggs.standard(), Gabor.magnitudes(4, Grid.of(16, 20)))));
 * }</pre>
 */
public interface FeatureExtractor {
  /** The picture's features, in a new array. */
  float[] extract(Image picture);

  /**
   * The stages and their settings. A saved gallery knows its extractor by this text, so it must
   * change whenever the features do.
   */
  String describe();

  /** Prepares the picture with {@code step}, and extracts from the result. */
  static FeatureExtractor chain(Preprocessor step, FeatureExtractor extractor) {
    return new Chain(step, extractor);
  }

  /** Gives each part the same picture, and puts their vectors end to end. */
  static FeatureExtractor join(FeatureExtractor... parts) {
    Require.within("parts", parts.length, 1, 1000);
    return new Join(List.of(parts));
  }
}
