package dev.facespace.internal.matcher;

import dev.facespace.internal.Parallel;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.matcher.Ranking.Match;
import dev.facespace.internal.names.Labels;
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
public record LeastError(Reducer pca, boolean probabilistic) implements MatcherTrainer {
  /** One label's subspace, and its training rows' weights, which tell the nearest photo. */
  @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
  private record Part(int label, int[] rows, Subspace axes, Matrix weights, Index index) {
    Part(int label, int[] rows, Subspace axes, Matrix weights) {
      this(label, rows, axes, weights, Index.of(weights, new int[rows.length], Distance.EUCLIDEAN));
    }
  }

  @Override
  public Matcher fit(Labels labels, Samples features) {
    List<int[]> rows = labels.rows();
    return new Fitted(
        labels.names(),
        Parallel.map(
            present(rows),
            label -> {
              Samples own = features.select(rows.get(label));
              Subspace axes = pca.fit(own, new int[own.count()]);
              return new Part(label, rows.get(label), axes, axes.project(own));
            }));
  }

  @Override
  public Matcher read(BinaryReader in, Labels labels) {
    List<int[]> rows = labels.rows();
    return new Fitted(
        labels.names(),
        present(rows).stream()
            .map(label -> new Part(label, rows.get(label), in.subspace(), in.matrix()))
            .toList());
  }

  /** A fold or a view may lack some labels. */
  private static List<Integer> present(List<int[]> rows) {
    return IntStream.range(0, rows.size())
        .filter(label -> rows.get(label).length > 0)
        .boxed()
        .toList();
  }

  @Override
  public List<String> describe() {
    return List.of(
        "one PCA for each label",
        probabilistic ? "least probabilistic distance" : "least reconstruction error");
  }

  private final class Fitted implements Matcher {
    private final List<String> names;
    private final List<Part> parts;

    /** Shared by the labels: a label with few pictures has no dropped eigenvalues of its own. */
    private final double meanDropped;

    Fitted(List<String> names, List<Part> parts) {
      this.names = names;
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
          .map(matches -> new Ranking(matches, "", 0))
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
    public Map<String, Subspace> subspaces() {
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
