package dev.facespace.internal.method;

import static dev.facespace.feature.FeatureExtractor.chain;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.detect.Landmarks;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Preprocessor;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.linalg.Samples;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Appearance;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code auto} recipe: a neural embedding, joined with the local features that hold in any
 * light.
 *
 * <p>A detected face is cropped as the network expects, and the local features read the middle of
 * that crop. A ready-made crop is kept as it is: the local features rely on its own alignment, and
 * only the network's view is aligned anew.
 */
public final class AutoMethod implements Method {
  private static final Size LARGEST_READY_CROP = new Size(192, 192);

  private static final double PULL = 0.8;

  /** Above 1, because a lone photo is also an unsure guide to where its person lies. */
  private static final double HANDICAP = 1.5;

  private final Settings settings;
  private final FaceNetwork network;
  private final boolean readyMade;
  private @Nullable FeatureExtractor features;

  public AutoMethod(Settings settings) {
    this.settings = settings;
    this.network = FaceNetwork.of(settings);
    this.readyMade = settings.has(Option.ALIGNED);
  }

  @Override
  public Set<Option> options() {
    return EnumSet.of(
        Option.NEIGHBORS, Option.EMBEDDING, Option.EMBEDDING_PIXELS, Option.DLIB_FRAMING);
  }

  @Override
  public Image crop(Image picture, Face face) {
    return readyMade ? Framing.PORTRAIT.crop(picture, face) : network.crop(picture, face);
  }

  @Override
  public Image cropWhole(Image picture) {
    Image small = picture.fittedInto(LARGEST_READY_CROP);
    return readyMade ? small : alignedAnew(small);
  }

  private Image alignedAnew(Image crop) {
    return network.crop(crop, Landmarks.inCrop(crop));
  }

  /** Built on first use, because that loads the user's network. */
  @Override
  public synchronized FeatureExtractor extractor() {
    if (features == null) {
      features = joinedWith(new ByteEmbedding(network.embedding().get()));
    }
    return features;
  }

  private FeatureExtractor joinedWith(FeatureExtractor embedding) {
    Size local = FaceFeatures.FRAMING.size();
    if (readyMade) {
      return FeatureExtractor.join(
          chain(Preprocessor.resize(local), FaceFeatures.STEADY),
          chain(Preprocessor.of("aligned by landmarks", this::alignedAnew), embedding));
    }
    Affine toMiddle = network.toFraming(FaceFeatures.FRAMING);
    Preprocessor middle = Preprocessor.of("middle " + local, crop -> crop.warp(toMiddle, local));
    return FeatureExtractor.join(chain(middle, FaceFeatures.STEADY), embedding);
  }

  @Override
  public MatcherTrainer matching() {
    return new NearestNeighbors(new MeanPull(new AutoTrainer(), PULL, HANDICAP), settings);
  }

  @Override
  public float[] signature(Appearance face) {
    return AutoTrainer.embeddings(Samples.of(List.of(face.features()))).row(0);
  }

  @Override
  public String describeCrop() {
    return readyMade ? "at most " + LARGEST_READY_CROP : network.size().toString();
  }

  @Override
  public Optional<String> impostors() {
    return network.impostors();
  }

  @Override
  public boolean hasEmbedding() {
    return true;
  }

  @Override
  public Optional<PublishedNetwork> network() {
    return network.published();
  }
}
