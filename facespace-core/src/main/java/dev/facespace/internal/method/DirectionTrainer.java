package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Subspace;

/** Learns one subspace, and takes {@link Templates#directions} in it as the templates. */
record DirectionTrainer(SubspaceTrainer plain) implements SpaceTrainer {
  @Override
  public Space fit(Samples features, int[] labels) {
    return spaceOf(plain.reducer().fit(features, labels));
  }

  @Override
  public Space fit(Batches all, Samples sample, int[] sampleLabels) {
    return spaceOf(plain.reducer().fit(all));
  }

  @Override
  public Placement place(Samples features, int[] labels, int[] training) {
    Matrix weights = plain.reducer().coordinates(features, labels, training);
    return new Placement(Templates.directions(weights, training), Distance.COSINE);
  }

  @Override
  public Space read(BinaryReader in) {
    return spaceOf(in.subspace());
  }

  @Override
  public String describe() {
    return "LDA with every axis at the same variance, cosine distance";
  }

  private static Space spaceOf(Subspace axes) {
    return new SingleSpace(axes, Templates::directions, Distance.COSINE);
  }
}
