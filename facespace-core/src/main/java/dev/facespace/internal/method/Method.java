package dev.facespace.internal.method;

import dev.facespace.detect.Face;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Appearance;
import java.util.Optional;
import java.util.Set;

/** The stages behind one recipe's name. Immutable, and made for one set of {@link Settings}. */
public interface Method {
  /** What a recipe's labels stand for. */
  enum Purpose {
    /** People: a face may be a stranger's. */
    PEOPLE,
    /** Kinds of face, such as expressions: every face gets the nearest label. */
    KINDS_OF_FACE,
    /** Kinds of picture: nothing is detected, and every picture gets the nearest label. */
    KINDS_OF_PICTURE
  }

  /** The options that this method heeds, besides {@link Option#ALIGNED}. */
  Set<Option> options();

  default Purpose purpose() {
    return Purpose.PEOPLE;
  }

  /** Cuts a face that a finder reported out of its picture. */
  Image crop(Image picture, Face face);

  /** Brings a picture that is already a crop into the form that {@link #crop} gives. */
  Image cropWhole(Image picture);

  /** What turns a crop into features. */
  FeatureExtractor extractor();

  /** How features are learnt from and compared. */
  MatcherTrainer matching();

  /** Whether the features are a crop's grey pixels, so that an axis can be shown as a picture. */
  default boolean hasPixelFeatures() {
    return false;
  }

  /**
   * A vector that compares two faces by its cosine, with no training at all. It serves two photos,
   * an album, a track, and any gallery that is too small to learn thresholds from.
   */
  default float[] signature(Appearance face) {
    return Thumbnails.signature(face.thumbnail());
  }

  /** The name of the built-in model of strangers for those signatures, if there is one. */
  default Optional<String> impostors() {
    return Optional.of("thumbnail");
  }

  /**
   * Whether the signatures come from a network, which makes them better evidence than any score.
   */
  default boolean hasEmbedding() {
    return false;
  }

  /** The network that must be at hand to draw the features. */
  default Optional<PublishedNetwork> network() {
    return Optional.empty();
  }

  /** Where crops come from, in a few words for {@code info}. */
  String describeCrop();
}
