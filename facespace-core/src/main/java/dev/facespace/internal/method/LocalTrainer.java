package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.recipe.Metric;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Fits one LDA to the steady features and one to the shading, and joins a face's directions in the
 * two. The harder the light on that face, the less its shading counts. The features are {@link
 * FaceFeatures#STEADY}, {@link FaceFeatures#SHADING} and {@link Hardness}, in that order.
 */
final class LocalTrainer implements SpaceTrainer {
  private static final int SHADING_END = FaceFeatures.Lengths.STEADY + FaceFeatures.Lengths.SHADING;
  private static final Columns STEADY = new Columns(0, FaceFeatures.Lengths.STEADY);
  private static final Columns SHADING = new Columns(FaceFeatures.Lengths.STEADY, SHADING_END);

  /** Up to this hardness, which nine in ten casual photos stay under, shading counts in full. */
  private static final double EVEN = 25;

  /** From this hardness on, shading has its least weight. */
  private static final double HARD = 50;

  private static final double FULL_WEIGHT = 1.2;
  private static final double LEAST_WEIGHT = 0.15;

  private final Settings settings;
  private final Lda lda;
  private final int steadyAxes;
  private final int shadingAxes;

  LocalTrainer(Settings settings) {
    int components = settings.integer(Option.COMPONENTS).orElse(Integer.MAX_VALUE);
    this.settings = settings;
    this.shadingAxes = components / 2;
    this.steadyAxes = components - shadingAxes;
    this.lda =
        Lda.withShrinkage(settings.number(Option.SHRINKAGE).orElse(FaceFeatures.SHRINKAGE))
            .limitedTo(steadyAxes);
  }

  @Override
  public Space fit(Samples features, int[] labels) {
    Subspace steady = lda.fit(STEADY.toLearnFrom(features), labels);
    Subspace shading = lda.fit(SHADING.toLearnFrom(features), labels).truncated(shadingAxes);
    return spaceOf(steady, shading);
  }

  @Override
  public Space fit(Batches all, Samples sample, int[] sampleLabels) {
    return spaceOf(lda.fit(STEADY.of(all)), lda.fit(SHADING.of(all)).truncated(shadingAxes));
  }

  @Override
  public Placement place(Samples features, int[] labels, int[] training) {
    Matrix steady = lda.coordinates(STEADY.toLearnFrom(features), labels, training);
    Matrix shading = lda.coordinates(SHADING.toLearnFrom(features), labels, training);
    Matrix templates =
        joined(
            Templates.directions(steady, training),
            Templates.directions(
                shading.columns(0, Math.min(shadingAxes, shading.columns())), training),
            features);
    return new Placement(templates, distance(templates.columns()));
  }

  private static Matrix joined(Matrix steady, Matrix shading, Samples features) {
    Samples hardness = features.columns(SHADING_END, SHADING_END + 1);
    return Matrix.beside(
        List.of(
            steady, shading.withRowsScaled(row -> Math.sqrt(shadingWeight(hardness.row(row)[0])))));
  }

  private static double shadingWeight(double hardness) {
    double toHard = Math.max(0, Math.min(1, (hardness - EVEN) / (HARD - EVEN)));
    return FULL_WEIGHT + toHard * (LEAST_WEIGHT - FULL_WEIGHT);
  }

  /** The training faces have about the same variance on every axis. */
  private Distance distance(int axes) {
    return settings.distance(
        Metric.COSINE, () -> DoubleStream.generate(() -> 2.0 / axes).limit(axes).toArray());
  }

  @Override
  public Space read(BinaryReader in) {
    return spaceOf(in.subspace(), in.subspace());
  }

  private Space spaceOf(Subspace steady, Subspace shading) {
    return new Fitted(steady, shading, distance(steady.components() + shading.components()));
  }

  @Override
  public String describe() {
    return "regularised LDA of the texture and of the shading, which counts less in hard light, "
        + settings.values().getOrDefault(Option.METRIC, Metric.COSINE.toString())
        + " distance";
  }

  private record Fitted(Subspace steady, Subspace shading, Distance distance) implements Space {
    @Override
    public Matrix project(Samples features) {
      return joined(
          Templates.directions(steady, STEADY.of(features)),
          Templates.directions(shading, SHADING.of(features)),
          features);
    }

    @Override
    public int components() {
      return steady.components() + shading.components();
    }

    @Override
    public double[] eigenvalues() {
      return DoubleStream.concat(
              Arrays.stream(steady.eigenvalues()), Arrays.stream(shading.eigenvalues()))
          .map(value -> -value)
          .sorted()
          .map(value -> -value)
          .toArray();
    }

    @Override
    public Optional<Subspace> subspace() {
      return Optional.empty();
    }

    @Override
    public void write(BinaryWriter out) {
      out.subspace(steady).subspace(shading);
    }
  }
}
