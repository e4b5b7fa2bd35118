package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Metric;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Reducer;
import dev.facespace.subspace.Subspace;
import java.util.Optional;

/** Learns one subspace, by PCA or LDA, whose weights are the templates. */
public final class SubspaceTrainer implements SpaceTrainer {
  private final Reducer reducer;
  private final Settings settings;
  private final Metric usual;
  private final String description;

  private SubspaceTrainer(Reducer reducer, Settings settings, Metric usual, String description) {
    this.reducer = reducer;
    this.settings = settings;
    this.usual = usual;
    this.description = description;
  }

  /** PCA as the settings say, compared by Euclidean distance unless they say otherwise. */
  public static SubspaceTrainer pca(Settings settings, double usualVariance) {
    Optional<Integer> components = settings.integer(Option.COMPONENTS);
    double variance = settings.number(Option.VARIANCE).orElse(usualVariance);
    Pca pca =
        components
            .map(Pca::withComponents)
            .orElseGet(() -> Pca.keepingVariance(variance))
            .droppingFirst(settings.integer(Option.DROP_FIRST).orElse(0));
    return new SubspaceTrainer(
        settings.has(Option.WHITEN) ? pca.whitened() : pca,
        settings,
        Metric.EUCLIDEAN,
        components.isPresent() ? "PCA" : "PCA keeping a share " + variance + " of the variance");
  }

  /** LDA as the settings say, compared by cosine unless they say otherwise. */
  public static SubspaceTrainer lda(Settings settings, Lda usual) {
    Optional<Double> shrinkage = settings.number(Option.SHRINKAGE);
    Lda lda = shrinkage.map(Lda::withShrinkage).orElse(usual);
    boolean textbook = shrinkage.filter(value -> value == 0).isPresent();
    return new SubspaceTrainer(
        settings.integer(Option.COMPONENTS).map(lda::limitedTo).orElse(lda),
        settings,
        textbook ? Metric.EUCLIDEAN : Metric.COSINE,
        textbook ? "PCA, then LDA" : "regularised LDA");
  }

  public Reducer reducer() {
    return reducer;
  }

  @Override
  public Space fit(Samples features, int[] labels) {
    return spaceOf(reducer.fit(features, labels));
  }

  @Override
  public Space fit(Batches all, Samples sample, int[] sampleLabels) {
    return spaceOf(reducer.fit(all));
  }

  @Override
  public Placement place(Samples features, int[] labels, int[] training) {
    Matrix weights = reducer.coordinates(features, labels, training);
    return new Placement(
        weights, settings.distance(usual, () -> Templates.variances(weights.selectRows(training))));
  }

  @Override
  public Space read(BinaryReader in) {
    return spaceOf(in.subspace());
  }

  private Space spaceOf(Subspace axes) {
    return new SingleSpace(
        axes, Subspace::project, settings.distance(usual, axes::weightVariances));
  }

  @Override
  public String describe() {
    String metric = settings.values().getOrDefault(Option.METRIC, usual.toString());
    return description + ", " + metric + " distance";
  }
}
