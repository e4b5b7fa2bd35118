package dev.facespace.internal.method;

import static dev.facespace.feature.FeatureExtractor.chain;

import dev.facespace.detect.Framing;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Preprocessor;
import dev.facespace.image.Affine;
import dev.facespace.image.Size;
import dev.facespace.internal.Lazy;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.matcher.Axes;
import dev.facespace.internal.matcher.FeatureGroup;
import dev.facespace.internal.matcher.MeanPull;
import dev.facespace.internal.matcher.Space;
import dev.facespace.internal.matcher.SpaceTrainer;
import dev.facespace.internal.matcher.TrainingData;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Lda;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The {@code auto} recipe: a neural embedding, joined with a face's direction in an LDA of the
 * local features that hold in any light.
 *
 * <p>A detected face is cropped as the network expects, and the local features read the middle of
 * that crop. A ready-made crop is kept as it is: the local features rely on its own alignment, and
 * only the network's view is aligned anew.
 *
 * <p>The embedding is neither centred nor whitened. Either would make any two faces that are
 * unusual for the gallery look alike, and so give strangers high scores. The constants were chosen
 * on random splits of LFW, ORL and Yale B.
 */
final class AutoMethod implements SpaceTrainer {
  private static final Size LARGEST_READY_CROP = new Size(192, 192);
  private static final FeatureGroup STEADY = FaceFeatures.STEADY_GROUP;
  private static final FeatureGroup EMBEDDING = STEADY.rest();

  /**
   * The handicap is above 1, because a lone photo is also an unsure guide to where its person lies.
   */
  private static final MeanPull PULL = new MeanPull(0.8, 1.5);

  /** The local features' variance in a template, as a share of the embeddings' in the gallery. */
  private static final double LOCAL_SHARE = 0.12;

  /** On fewer axes, the direction tells only the kind of face. */
  private static final int LEAST_AXES = 10;

  static Method of(Settings settings) {
    if (NetworkChoice.foundNone(settings)) {
      return LocalMethod.of(settings);
    }
    FaceNetwork network = FaceNetwork.of(settings);
    boolean readyMade = settings.has(Option.ALIGNED);
    Method.Cropping cropping =
        readyMade
            ? new Method.Cropping(
                Framing.PORTRAIT::crop,
                crop -> crop.fittedInto(LARGEST_READY_CROP),
                "at most " + LARGEST_READY_CROP)
            : new Method.Cropping(
                network::crop,
                crop -> network.alignedAnew(crop.fittedInto(LARGEST_READY_CROP)),
                network.size().toString());
    return new Method(
        Method.Purpose.PEOPLE,
        Set.of(Option.NEIGHBORS, Option.EMBEDDING, Option.EMBEDDING_PIXELS, Option.DLIB_FRAMING),
        cropping,
        Optional.of(new Lazy<>(() -> extractor(network, readyMade))),
        settings.nearestIn(new AutoMethod(), PULL),
        new Method.Signature(
            (features, thumbnail) -> embeddings(Samples.of(List.of(features))).row(0),
            network.impostors(),
            true),
        Optional.empty());
  }

  private static FeatureExtractor extractor(FaceNetwork network, boolean readyMade) {
    FeatureExtractor embedding = new ByteEmbedding(network.embedding().get());
    Size local = FaceFeatures.FRAMING.size();
    if (readyMade) {
      return FeatureExtractor.join(
          chain(Preprocessor.resize(local), FaceFeatures.STEADY),
          chain(Preprocessor.of("aligned by landmarks", network::alignedAnew), embedding));
    }
    Affine toMiddle = network.toFraming(FaceFeatures.FRAMING);
    Preprocessor middle = Preprocessor.of("middle " + local, crop -> crop.warp(toMiddle, local));
    return FeatureExtractor.join(chain(middle, FaceFeatures.STEADY), embedding);
  }

  /** The embeddings among the features, as unit vectors. */
  private static Matrix embeddings(Samples features) {
    return ByteEmbedding.restored(EMBEDDING.of(features));
  }

  /** Networks differ widely in how far apart they put people, so the gallery sets the scale. */
  @Override
  public Space fit(TrainingData data) {
    Matrix embeddings = embeddings(data.sample());
    return new Fitted(
        data.axes(Lda.regularized(), STEADY),
        Math.sqrt(LOCAL_SHARE * Arrays.stream(Axes.variances(embeddings)).sum()),
        embeddings.columns());
  }

  @Override
  public Space read(BinaryReader in) {
    return new Fitted(Axes.of(in.subspace(), STEADY), in.number(), in.integer());
  }

  @Override
  public String describe() {
    return "the embedding joined with a regularised LDA of the texture, cosine distance";
  }

  /** A template is the local direction, and then the embedding. */
  private record Fitted(Axes local, double localScale, int embeddingLength) implements Space {
    @Override
    public Matrix project(Samples features) {
      return Matrix.beside(
          List.of(local.directions(features).scaled(localScale), embeddings(features)));
    }

    @Override
    public Distance distance() {
      return Distance.COSINE;
    }

    @Override
    public List<Axes> axes() {
      return List.of(local);
    }

    @Override
    public int components() {
      return local.count() + embeddingLength;
    }

    /** The cosine of two random directions on k axes has a deviation of 1 / √k. */
    @Override
    public double corroboration(float[] probe, float[] template) {
      int axes = local.count();
      return axes < LEAST_AXES
          ? 0
          : Math.sqrt(axes)
              * (1
                  - Distance.COSINE.between(
                      Arrays.copyOf(probe, axes), Arrays.copyOf(template, axes)));
    }

    @Override
    public Optional<Matrix> signatures(Supplier<Matrix> templates) {
      return Optional.of(templates.get().columns(local.count(), components()));
    }

    @Override
    public void write(BinaryWriter out) {
      out.subspace(local.subspace().orElseThrow()).number(localScale).integer(embeddingLength);
    }
  }
}
