package dev.facespace.internal.method;

import dev.facespace.feature.FeatureExtractor;
import dev.facespace.internal.bytes.BinaryReader;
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

/**
 * The {@code local} recipe: texture and shading, with no neural embedding. It fits one LDA to each,
 * and joins a face's directions in the two. The harder the light on that face, the less its shading
 * counts.
 */
record LocalMethod(Lda lda, int shadingAxes, NamedDistance distance) implements SpaceTrainer {
  private static final FeatureExtractor FEATURES =
      FeatureExtractor.join(FaceFeatures.STEADY, FaceFeatures.SHADING, new LightHardness());
  private static final FeatureGroup STEADY = FaceFeatures.STEADY_GROUP;
  private static final FeatureGroup SHADING = STEADY.next(FaceFeatures.SHADING);
  private static final FeatureGroup HARDNESS = SHADING.rest();

  /** Up to this hardness, which nine in ten casual photos stay under, shading counts in full. */
  private static final double EVEN = 25;

  /**
   * From this hardness on, shading has its least weight. It and the two weights were chosen on Yale
   * B.
   */
  private static final double HARD = 50;

  private static final double FULL_WEIGHT = 1.2;
  private static final double LEAST_WEIGHT = 0.15;

  static Method of(Settings settings) {
    if (settings.has(Option.EXTRACTOR)) {
      return Method.framed(
          Method.Purpose.PEOPLE,
          Method.OF_LDA,
          FaceFeatures.FRAMING,
          FEATURES,
          settings,
          settings.nearestIn(SingleSubspace.lda(settings, Lda.regularized()), MeanPull.NONE));
    }
    int components = settings.integer(Option.COMPONENTS).orElse(Integer.MAX_VALUE);
    Lda lda = settings.number(Option.SHRINKAGE).map(Lda::withShrinkage).orElse(Lda.regularized());
    SpaceTrainer space =
        new LocalMethod(
            lda.limitedTo(components - components / 2),
            components / 2,
            settings.distance().orElse(NamedDistance.COSINE));
    // Untrained, the shading would make different people under one lamp look alike.
    Method.Signature texture =
        new Method.Signature(
            (features, thumbnail) -> STEADY.of(Samples.of(List.of(features))).row(0),
            Optional.of("texture"),
            false);
    return new Method(
        Method.Purpose.PEOPLE,
        Method.OF_LDA,
        Method.Cropping.by(FaceFeatures.FRAMING),
        Optional.of(() -> FEATURES),
        settings.nearestIn(space, MeanPull.NONE),
        texture,
        Optional.empty());
  }

  @Override
  public Space fit(TrainingData data) {
    return spaceOf(data.axes(lda, STEADY), data.fit().axes(lda, SHADING, shadingAxes));
  }

  @Override
  public Space read(BinaryReader in) {
    return spaceOf(Axes.of(in.subspace(), STEADY), Axes.of(in.subspace(), SHADING));
  }

  /** The training faces have about the same variance on every axis. */
  private Space spaceOf(Axes steady, Axes shading) {
    double[] variances = new double[steady.count() + shading.count()];
    Arrays.fill(variances, 2.0 / variances.length);
    return new Fitted(List.of(steady, shading), distance.fitted().apply(variances));
  }

  @Override
  public String describe() {
    return "regularised LDA of the texture and of the shading, which counts less in hard light, "
        + distance.name()
        + " distance";
  }

  private record Fitted(List<Axes> axes, Distance distance) implements Space {
    @Override
    public Matrix project(Samples features) {
      Samples hardness = HARDNESS.of(features);
      return Matrix.beside(
          List.of(
              axes.get(0).directions(features),
              axes.get(1)
                  .directions(features)
                  .withRowsScaled(row -> Math.sqrt(shadingWeight(hardness.row(row)[0])))));
    }

    private static double shadingWeight(double hardness) {
      double toHard = Math.max(0, Math.min(1, (hardness - EVEN) / (HARD - EVEN)));
      return FULL_WEIGHT + toHard * (LEAST_WEIGHT - FULL_WEIGHT);
    }
  }
}
