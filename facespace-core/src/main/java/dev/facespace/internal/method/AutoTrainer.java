package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Joins a face's embedding with its direction in an LDA of the steady local features. The features
 * are {@link FaceFeatures#STEADY} and a {@link ByteEmbedding}, in that order.
 *
 * <p>The embedding is neither centred nor whitened. Either would make any two faces that are
 * unusual for the gallery look alike, and so give strangers high scores.
 */
final class AutoTrainer implements SpaceTrainer {
  private static final Columns STEADY = new Columns(0, FaceFeatures.Lengths.STEADY);
  private static final Lda LDA = Lda.withShrinkage(FaceFeatures.SHRINKAGE);

  /** The local features' variance in a template, as a share of the embeddings' in the gallery. */
  private static final double LOCAL_SHARE = 0.12;

  /** On fewer axes, the direction tells only the kind of face. */
  private static final int LEAST_AXES = 10;

  @Override
  public Space fit(Samples features, int[] labels) {
    return spaceOf(LDA.fit(STEADY.toLearnFrom(features), labels), embeddings(features));
  }

  @Override
  public Space fit(Batches all, Samples sample, int[] sampleLabels) {
    return spaceOf(LDA.fit(STEADY.of(all)), embeddings(sample));
  }

  private static Space spaceOf(Subspace local, Matrix embeddings) {
    return new Fitted(local, localScale(embeddings), embeddings.columns());
  }

  @Override
  public Placement place(Samples features, int[] labels, int[] training) {
    Matrix embeddings = embeddings(features);
    Matrix local =
        Templates.directions(
            LDA.coordinates(STEADY.toLearnFrom(features), labels, training), training);
    return new Placement(
        joined(local, localScale(embeddings.selectRows(training)), embeddings), Distance.COSINE);
  }

  /** The embeddings among the features, as unit vectors. */
  static Matrix embeddings(Samples features) {
    return ByteEmbedding.restored(
        features.columns(FaceFeatures.Lengths.STEADY, features.dimension()));
  }

  /** Networks differ widely in how far apart they put people, so the gallery sets the scale. */
  private static double localScale(Matrix embeddings) {
    return Math.sqrt(LOCAL_SHARE * Arrays.stream(Templates.variances(embeddings)).sum());
  }

  private static Matrix joined(Matrix local, double localScale, Matrix embeddings) {
    return Matrix.beside(List.of(local.scaled(localScale), embeddings));
  }

  @Override
  public Space read(BinaryReader in) {
    return new Fitted(in.subspace(), in.number(), in.integer());
  }

  @Override
  public String describe() {
    return "the embedding joined with a regularised LDA of the texture, cosine distance";
  }

  private record Fitted(Subspace local, double localScale, int embeddingLength) implements Space {
    @Override
    public Matrix project(Samples features) {
      return joined(
          Templates.directions(local, STEADY.of(features)), localScale, embeddings(features));
    }

    @Override
    public Distance distance() {
      return Distance.COSINE;
    }

    @Override
    public int components() {
      return local.components() + embeddingLength;
    }

    /** The cosine of two random directions on k axes has a deviation of 1 / √k. */
    @Override
    public double corroboration(float[] probe, float[] template) {
      int axes = local.components();
      return axes < LEAST_AXES
          ? 0
          : Math.sqrt(axes)
              * (1
                  - Distance.COSINE.between(
                      Arrays.copyOf(probe, axes), Arrays.copyOf(template, axes)));
    }

    @Override
    public Optional<Columns> signatureColumns() {
      return Optional.of(new Columns(local.components(), components()));
    }

    @Override
    public double[] eigenvalues() {
      return local.eigenvalues();
    }

    @Override
    public Optional<Subspace> subspace() {
      return Optional.empty();
    }

    @Override
    public void write(BinaryWriter out) {
      out.subspace(local).number(localScale).integer(embeddingLength);
    }
  }
}
