package dev.facespace.internal.method;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Pixels;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.subspace.Lda;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The textbook recipes, {@code eigenfaces} and {@code fisherfaces}, on untouched grey pixels. */
public final class PixelMethod implements Method {
  private static final double USUAL_VARIANCE = 0.9;

  /** A ready-made crop keeps its size up to this many pixels. */
  private static final int MOST_PIXELS = 512 * 512;

  private static final FeatureExtractor PIXELS =
      new FeatureExtractor() {
        @Override
        public float[] extract(Image picture) {
          return Pixels.of(picture.size()).extract(picture);
        }

        @Override
        public String describe() {
          return "grey pixels";
        }
      };

  private final Settings settings;
  private final Set<Option> options;
  private final SpaceTrainer learner;
  private final Framing framing;

  private PixelMethod(Settings settings, SpaceTrainer learner, Option... own) {
    this.settings = settings;
    this.learner = learner;
    this.framing = settings.size().map(Framing.PORTRAIT::withSize).orElse(Framing.PORTRAIT);
    this.options =
        EnumSet.of(
            Option.COMPONENTS, Option.METRIC, Option.NEIGHBORS, Option.SIZE, Option.EXTRACTOR);
    options.addAll(List.of(own));
  }

  public static Method eigenfaces(Settings settings) {
    SpaceTrainer pca = SubspaceTrainer.pca(settings, USUAL_VARIANCE);
    return new PixelMethod(settings, pca, Option.VARIANCE, Option.DROP_FIRST, Option.WHITEN);
  }

  public static Method fisherfaces(Settings settings) {
    return new PixelMethod(
        settings, SubspaceTrainer.lda(settings, Lda.regularized()), Option.SHRINKAGE);
  }

  @Override
  public Set<Option> options() {
    return options;
  }

  @Override
  public Image crop(Image picture, Face face) {
    return toneFor(framing.crop(picture, face));
  }

  @Override
  public Image cropWhole(Image picture) {
    if (!keepsOwnSize()) {
      return toneFor(picture.resize(framing.size()));
    }
    double excess = Math.sqrt((double) picture.width() * picture.height() / MOST_PIXELS);
    Size capped =
        new Size(
            Math.max(1, (int) (picture.width() / excess)),
            Math.max(1, (int) (picture.height() / excess)));
    return toneFor(excess <= 1 ? picture : picture.resize(capped));
  }

  private boolean keepsOwnSize() {
    return hasPixelFeatures() && settings.has(Option.ALIGNED) && !settings.has(Option.SIZE);
  }

  /** A user's own extractor may want colour. */
  private Image toneFor(Image crop) {
    return hasPixelFeatures() ? crop.toGrey() : crop;
  }

  @Override
  public FeatureExtractor extractor() {
    return PIXELS;
  }

  @Override
  public MatcherTrainer matching() {
    return new NearestNeighbors(learner, settings);
  }

  @Override
  public boolean hasPixelFeatures() {
    return !settings.has(Option.EXTRACTOR);
  }

  @Override
  public String describeCrop() {
    return keepsOwnSize() ? "the pictures' usual size" : framing.size().toString();
  }
}
