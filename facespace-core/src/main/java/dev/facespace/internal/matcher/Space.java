package dev.facespace.internal.matcher;

import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A fitted map from features to templates, the vectors that are compared. Thread-safe. */
public interface Space {
  /** One template for each row. */
  Matrix project(Samples features);

  Distance distance();

  /** One for each group of features that was reduced. */
  List<Axes> axes();

  /** The length of a template. */
  default int components() {
    return axes().stream().mapToInt(Axes::count).sum();
  }

  /** The subspace, if this space is a single one over all the features. */
  default Optional<Subspace> subspace() {
    return Optional.empty();
  }

  /** By how many deviations the features beside the signature agree more than two strangers' do. */
  default double corroboration(float[] probe, float[] template) {
    return 0;
  }

  /** The signatures within some probes' templates, if the space keeps them unchanged. */
  default Optional<Matrix> signatures(Supplier<Matrix> templates) {
    return Optional.empty();
  }

  /** Those of all its axes, largest first. */
  default double[] eigenvalues() {
    return axes().stream()
        .flatMapToDouble(one -> Arrays.stream(one.subspace().orElseThrow().eigenvalues()))
        .map(value -> -value)
        .sorted()
        .map(value -> -value)
        .toArray();
  }

  default void write(BinaryWriter out) {
    axes().forEach(one -> out.subspace(one.subspace().orElseThrow()));
  }
}
