package dev.facespace.feature;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.function.UnaryOperator;

/**
 * A step that changes a picture before features are drawn from it; see {@link
 * FeatureExtractor#chain}. An implementation must be thread-safe.
 */
public interface Preprocessor {
  Image apply(Image picture);

  /** The step and its settings, which become part of {@link FeatureExtractor#describe}. */
  String describe();

  /** The step that {@code change} carries out. */
  static Preprocessor of(String description, UnaryOperator<Image> change) {
    return new Preprocessor() {
      @Override
      public Image apply(Image picture) {
        return change.apply(picture);
      }

      @Override
      public String describe() {
        return description;
      }
    };
  }

  /** Stretches every picture to one size. */
  static Preprocessor resize(Size size) {
    return of(size.width() + "x" + size.height(), picture -> picture.resize(size));
  }
}
