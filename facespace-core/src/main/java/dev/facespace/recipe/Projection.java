package dev.facespace.recipe;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Subspace;

/**
 * A subspace, and where the samples that it was fitted to lie in it.
 *
 * @param weights a sample a row, on the subspace's first axes or on all of them
 */
public record Projection(Subspace subspace, Matrix weights) {
  /** With the samples placed on the first two axes alone. */
  public static Projection inPlane(Subspace subspace, Samples samples) {
    return new Projection(subspace, subspace.truncated(2).project(samples));
  }

  void write(BinaryWriter out) {
    out.subspace(subspace).matrix(weights);
  }

  static Projection read(BinaryReader in) {
    return new Projection(in.subspace(), in.matrix());
  }
}
