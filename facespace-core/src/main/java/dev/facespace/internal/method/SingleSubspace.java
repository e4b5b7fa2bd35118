package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.matcher.Axes;
import dev.facespace.internal.matcher.FeatureGroup;
import dev.facespace.internal.matcher.Space;
import dev.facespace.internal.matcher.SpaceTrainer;
import dev.facespace.internal.matcher.TrainingData;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Reducer;
import dev.facespace.subspace.Subspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Learns one subspace of all the features, by PCA or LDA.
 *
 * @param byDirection whether templates are {@link Axes#directions} rather than the plain weights
 */
public record SingleSubspace(
    Reducer reducer, boolean byDirection, NamedDistance distance, String method)
    implements SpaceTrainer {
  /** The textbooks' usual choice. On head poses, 0.8 to 0.99 do much the same. */
  private static final double USUAL_VARIANCE = 0.9;

  /** PCA as the settings say, compared by Euclidean distance unless they say otherwise. */
  public static SingleSubspace pca(Settings settings) {
    Optional<Integer> components = settings.integer(Option.COMPONENTS);
    double variance = settings.number(Option.VARIANCE).orElse(USUAL_VARIANCE);
    Pca pca =
        components
            .map(Pca::withComponents)
            .orElseGet(() -> Pca.keepingVariance(variance))
            .droppingFirst(settings.integer(Option.DROP_FIRST).orElse(0));
    return new SingleSubspace(
        settings.has(Option.WHITEN) ? pca.whitened() : pca,
        false,
        settings.distance().orElse(NamedDistance.EUCLIDEAN),
        components.isPresent() ? "PCA" : "PCA keeping a share " + variance + " of the variance");
  }

  /** LDA as the settings say, compared by cosine unless they say otherwise. */
  public static SingleSubspace lda(Settings settings, Lda usual) {
    Optional<Double> shrinkage = settings.number(Option.SHRINKAGE);
    Lda lda = shrinkage.map(Lda::withShrinkage).orElse(usual);
    boolean textbook = shrinkage.filter(value -> value == 0).isPresent();
    return new SingleSubspace(
        settings.integer(Option.COMPONENTS).map(lda::limitedTo).orElse(lda),
        false,
        settings.distance().orElse(textbook ? NamedDistance.EUCLIDEAN : NamedDistance.COSINE),
        textbook ? "PCA, then LDA" : "regularised LDA");
  }

  @Override
  public Space fit(TrainingData data) {
    return spaceOf(data.axes(reducer, FeatureGroup.ALL));
  }

  @Override
  public Space read(BinaryReader in) {
    return spaceOf(Axes.of(in.subspace(), FeatureGroup.ALL));
  }

  Space spaceOf(Axes axes) {
    return new Fitted(
        List.of(axes),
        byDirection ? axes::directions : axes.weights(),
        distance.fitted().apply(axes.variances()));
  }

  @Override
  public String describe() {
    return method + ", " + distance.name() + " distance";
  }

  private record Fitted(List<Axes> axes, Function<Samples, Matrix> templates, Distance distance)
      implements Space {
    @Override
    public Matrix project(Samples features) {
      return templates.apply(features);
    }

    @Override
    public Optional<Subspace> subspace() {
      return axes.get(0).subspace();
    }
  }
}
