package dev.facespace.subspace;

import dev.facespace.FacespaceException;
import dev.facespace.internal.linalg.Centered;
import dev.facespace.linalg.Samples;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * What a first pass over batches finds. It holds the full sums if they fit in memory, so that no
 * other pass is needed, and otherwise the mean and the total scatter. Not thread-safe.
 */
final class FirstPass implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Solving for the axes holds several matrices as large as the class sums. */
  private static final int CLASS_COPIES = 4;

  private final Sums sums = new Sums();
  private final Set<Integer> labels = new HashSet<>();
  private long count;
  private double[] mean = {};
  private double trace;

  /** Surveys the batches, keeping class sums only if they are wanted. */
  static FirstPass of(Batches batches, boolean withClasses) {
    FirstPass survey = batches.total(new Pass(batches.memory(), withClasses));
    if (survey.count + survey.sums.count() == 0) {
      throw new FacespaceException("There are no samples to fit. Give at least one.");
    }
    return survey;
  }

  private record Pass(long memory, boolean withClasses) implements Tally<FirstPass> {
    @Override
    public FirstPass zero() {
      return new FirstPass();
    }

    @Override
    public void add(FirstPass total, Samples samples, int[] labels) {
      if (samples.count() == 0) {
        return;
      }
      if (withClasses) {
        Sums.requireLabels(labels, samples.count());
        for (int label : labels) {
          total.labels.add(label);
        }
      }
      long dimension = samples.dimension();
      if (dimension > Fold.LARGEST_MATRIX || Float.BYTES * dimension * dimension > memory) {
        Centered centered = samples.centered();
        total.addMoments(samples.count(), centered.center(), centered.sumOfSquares());
      } else if (withClasses && classesFit(total, dimension)) {
        total.sums.add(samples, labels);
      } else {
        total.sums.add(samples).classes().clear();
      }
    }

    @Override
    public void merge(FirstPass total, FirstPass other) {
      total.labels.addAll(other.labels);
      total.sums.merge(other.sums);
      total.addMoments(other.count, other.mean, other.trace);
      if (total.sums.count() > 0 && !classesFit(total, total.sums.scatter().dimension())) {
        total.sums.classes().clear();
      }
    }

    private boolean classesFit(FirstPass total, long dimension) {
      return CLASS_COPIES * Double.BYTES * dimension * total.labels.size() <= memory;
    }
  }

  /** Joins two groups' means and scatters (Chan, Golub and LeVeque, 1979). */
  private void addMoments(long added, double[] addedMean, double addedTrace) {
    if (added == 0) {
      return;
    }
    if (count == 0) {
      mean = addedMean;
    } else if (addedMean.length != mean.length) {
      throw new IllegalArgumentException(
          "Samples of " + addedMean.length + " values follow samples of " + mean.length + ".");
    }
    double share = (double) added / (count + added);
    trace += addedTrace;
    for (int j = 0; j < mean.length; j++) {
      double step = addedMean[j] - mean[j];
      trace += step * step * count * share;
      mean[j] += step * share;
    }
    count += added;
  }

  /** The sums, unless the samples were too long for them. */
  Optional<Sums> sums() {
    return count == 0 ? Optional.of(sums) : Optional.empty();
  }

  int classes() {
    return labels.size();
  }

  long count() {
    return count + sums.count();
  }

  int dimension() {
    return count == 0 ? sums.scatter().dimension() : mean.length;
  }

  /** The mean, where there are no sums. */
  double[] mean() {
    return mean;
  }

  /** The scatter matrix's trace, where there are no sums. */
  double trace() {
    return trace;
  }
}
