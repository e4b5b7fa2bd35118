package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Subspace;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A space that is one subspace over all the features.
 *
 * @param templates how features become templates in it
 */
record SingleSpace(
    Subspace axes, BiFunction<Subspace, Samples, Matrix> templates, Distance distance)
    implements Space {
  @Override
  public Matrix project(Samples features) {
    return templates.apply(axes, features);
  }

  @Override
  public int components() {
    return axes.components();
  }

  @Override
  public double[] eigenvalues() {
    return axes.eigenvalues();
  }

  @Override
  public Optional<Subspace> subspace() {
    return Optional.of(axes);
  }

  @Override
  public void write(BinaryWriter out) {
    out.subspace(axes);
  }
}
