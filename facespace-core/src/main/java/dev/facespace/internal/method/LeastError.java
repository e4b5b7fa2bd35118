package dev.facespace.internal.method;

import dev.facespace.internal.Parallel;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.method.Ranking.Match;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.subspace.Reducer;
import dev.facespace.subspace.Subspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Fits one PCA to each label, and ranks the labels by how well their subspaces rebuild a probe
 * (Pentland, Moghaddam and Starner, 1994).
 *
 * <p>The probabilistic form (Moghaddam and Pentland, 1997) ranks by the Mahalanobis distance inside
 * the subspace, plus the squared error over the mean dropped eigenvalue.
 */
final class LeastError implements MatcherTrainer {
  private final Reducer pca;
  private final boolean probabilistic;

  LeastError(Reducer pca, boolean probabilistic) {
    this.pca = pca;
    this.probabilistic = probabilistic;
  }

  /** One label's subspace, and its training rows' weights, which tell the nearest photo. */
  private static final class Part {
    final int label;
    final int[] rows;
    final Subspace axes;
    final Matrix weights;
    final Index index;

    Part(int label, int[] rows, Subspace axes, Matrix weights) {
      this.label = label;
      this.rows = rows;
      this.axes = axes;
      this.weights = weights;
      this.index = Index.of(weights, new int[rows.length], Distance.EUCLIDEAN);
    }
  }

  @Override
  public Matcher fit(Labels faces, Samples features) {
    return new Fitted(
        Parallel.map(
            faces.rowsByLabel().entrySet(),
            label -> {
              int[] rows = label.getValue();
              Samples own = features.select(rows);
              Subspace axes = pca.fit(own, new int[rows.length]);
              return new Part(label.getKey(), rows, axes, axes.project(own));
            }));
  }

  @Override
  public Matcher read(BinaryReader in, Labels faces) {
    List<Part> parts = new ArrayList<>();
    faces
        .rowsByLabel()
        .forEach((label, rows) -> parts.add(new Part(label, rows, in.subspace(), in.matrix())));
    return new Fitted(parts);
  }

  @Override
  public List<String> describe() {
    return List.of(
        "one PCA for each label",
        probabilistic ? "least probabilistic distance" : "least reconstruction error");
  }

  private final class Fitted implements Matcher {
    private final List<Part> parts;

    /** Shared by the labels: a label with few pictures has no dropped eigenvalues of its own. */
    private final double meanDropped;

    Fitted(List<Part> parts) {
      this.parts = parts;
      double variance = 0;
      double dropped = 0;
      double count = 0;
      for (Part part : parts) {
        Subspace axes = part.axes;
        variance += axes.totalVariance();
        dropped += Math.max(0, axes.totalVariance() - Arrays.stream(axes.eigenvalues()).sum());
        count += Math.min(axes.dimension(), part.rows.length - 1) - axes.components();
      }
      double mean = count > 0 && dropped > 0 ? dropped / count : variance / 100 / parts.size();
      this.meanDropped = mean > 0 ? mean : 1;
    }

    @Override
    public List<Ranking> rank(Samples probes, int top) {
      List<List<Match>> byPart = Parallel.map(parts, part -> matches(part, probes));
      return IntStream.range(0, probes.count())
          .mapToObj(
              probe ->
                  byPart.stream()
                      .map(matches -> matches.get(probe))
                      .sorted(Comparator.comparingDouble(Match::distance))
                      .limit(top)
                      .toList())
          .map(matches -> new Ranking(matches, ""))
          .toList();
    }

    private List<Match> matches(Part part, Samples probes) {
      Matrix weights = part.axes.project(probes);
      double[] errors = part.axes.residuals(probes);
      List<List<Neighbor>> nearest = part.index.nearest(weights, 1);
      List<Match> matches = new ArrayList<>();
      for (int probe = 0; probe < errors.length; probe++) {
        double distance =
            probabilistic
                ? likelihoodDistance(part.axes, weights.row(probe), errors[probe])
                : errors[probe];
        int row = part.rows[nearest.get(probe).get(0).row()];
        matches.add(Match.of(new Neighbor(row, part.label, distance), Distance.EUCLIDEAN));
      }
      return matches;
    }

    private double likelihoodDistance(Subspace axes, float[] weights, double error) {
      double[] eigenvalues = axes.eigenvalues();
      double squared = error * error / meanDropped;
      for (int axis = 0; axis < weights.length; axis++) {
        squared += (double) weights[axis] * weights[axis] / eigenvalues[axis];
      }
      return Math.sqrt(squared);
    }

    @Override
    public Map<String, Subspace> subspaces(List<String> names) {
      Map<String, Subspace> named = new TreeMap<>();
      parts.forEach(part -> named.put(names.get(part.label), part.axes));
      return named;
    }

    @Override
    public void write(BinaryWriter out) {
      parts.forEach(part -> out.subspace(part.axes).matrix(part.weights));
    }
  }
}
