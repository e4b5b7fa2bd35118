package dev.facespace.internal.method;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;
import dev.facespace.internal.matcher.MatcherTrainer;
import dev.facespace.internal.matcher.NearestNeighbors;
import dev.facespace.linalg.Sample;
import dev.facespace.subspace.Reducer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * What a recipe does at each stage, under one set of {@link Settings}.
 *
 * @param options those that it heeds, besides {@link Option#ALIGNED}
 * @param extractor from a crop to features; empty if they are the crop's grey pixels. Lazy, because
 *     it may load a network.
 * @param trainer learns from features, and compares them
 * @param textbook its PCA or LDA, if it does nothing else with the features; a table of numbers can
 *     take such a method
 */
public record Method(
    Purpose purpose,
    Set<Option> options,
    Cropping cropping,
    Optional<Supplier<FeatureExtractor>> extractor,
    MatcherTrainer trainer,
    Signature signature,
    Optional<Reducer> textbook) {
  /** What a recipe's labels stand for. */
  public enum Purpose {
    /** People: a face may be a stranger's. */
    PEOPLE,
    /** Kinds of face, such as expressions: every face gets the nearest label. */
    KINDS_OF_FACE,
    /** Kinds of picture: nothing is detected, and every picture gets the nearest label. */
    KINDS_OF_PICTURE
  }

  /**
   * How a face is aligned.
   *
   * @param ofFace cuts out a face that a finder reported
   * @param ofWhole brings a picture that is already a crop into the same form
   * @param description a few words for {@code info}; stored files hold them, so they must not
   *     change
   */
  public record Cropping(
      BiFunction<Image, Face, Image> ofFace, UnaryOperator<Image> ofWhole, String description) {
    static Cropping by(Framing framing) {
      return new Cropping(
          framing::crop, picture -> picture.resize(framing.size()), framing.size().toString());
    }
  }

  /**
   * The vector by whose cosine two faces are compared with no training.
   *
   * @param of takes a face's features and its thumbnail
   * @param impostors the name of the built-in model of impostors for it, if there is one
   * @param isEmbedding whether a network gives it, which makes it better evidence than any learnt
   *     score
   */
  public record Signature(
      BiFunction<Sample, Sample, float[]> of, Optional<String> impostors, boolean isEmbedding) {
    static final Signature THUMBNAIL =
        new Signature(
            (features, thumbnail) -> Thumbnails.signature(thumbnail),
            Optional.of("thumbnail"),
            false);
  }

  /** The options of a method that learns an LDA. */
  static final Set<Option> OF_LDA =
      Set.of(
          Option.COMPONENTS, Option.SHRINKAGE, Option.METRIC, Option.NEIGHBORS, Option.EXTRACTOR);

  /** Every recipe by its name. */
  private static final List<Map.Entry<String, Function<Settings, Method>>> ALL =
      List.of(
          Map.entry("auto", AutoMethod::of),
          Map.entry("eigenfaces", TextbookMethods::eigenfaces),
          Map.entry("fisherfaces", TextbookMethods::fisherfaces),
          Map.entry("local", LocalMethod::of),
          Map.entry("objects", ObjectsMethod::of),
          Map.entry("subspaces", SubspacesMethod::of),
          Map.entry("expressions", ExpressionsMethod::of));

  public static final List<String> NAMES = ALL.stream().map(Map.Entry::getKey).toList();

  public static Method named(String name, Settings settings) {
    if (!NAMES.contains(name)) {
      return OpenCvMethod.named(name, settings)
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "There is no recipe '%s'. Use one of %s.".formatted(name, NAMES)));
    }
    return ALL.get(NAMES.indexOf(name)).getValue().apply(settings);
  }

  /** A method with one framing, whose extractor gives way to the user's own. */
  static Method framed(
      Purpose purpose,
      Set<Option> options,
      Framing framing,
      FeatureExtractor extractor,
      Settings settings,
      MatcherTrainer trainer) {
    return new Method(
        purpose,
        options,
        Cropping.by(framing),
        Optional.of(() -> settings.ownExtractor().orElse(extractor)),
        trainer,
        Signature.THUMBNAIL,
        Optional.empty());
  }

  /** The extractor's description. */
  public String describeFeatures() {
    return extractor.map(one -> one.get().describe()).orElse("grey pixels");
  }

  /** Whether one space holds all faces, so that a new one can be projected without a refit. */
  public boolean hasSingleSpace() {
    return trainer instanceof NearestNeighbors.Trainer;
  }
}
