package dev.facespace.recipe;

import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Subspace;
import java.util.Optional;

/** Learns one subspace, and takes {@link Templates#directions} in it as the templates. */
record DirectionLearner(SubspaceLearner plain) implements Learner {
  @Override
  public Space fit(Samples features, int[] labels) {
    return new Fitted(plain.reducer().fit(features, labels));
  }

  @Override
  public Space fit(Batches all, Samples sample, int[] sampleLabels) {
    return new Fitted(plain.reducer().fit(all));
  }

  @Override
  public Placement place(Samples features, int[] labels, int[] training) {
    Matrix weights = plain.reducer().coordinates(features, labels, training);
    return new Placement(Templates.directions(weights, training), Distance.COSINE);
  }

  @Override
  public Space read(Decoder in) {
    return new Fitted(in.subspace());
  }

  @Override
  public String describe() {
    return "LDA with every axis at the same variance, cosine distance";
  }

  private record Fitted(Subspace axes) implements Space {
    @Override
    public Matrix project(Samples features) {
      return Templates.directions(axes, features);
    }

    @Override
    public Distance distance() {
      return Distance.COSINE;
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
    public void write(Encoder out) {
      out.subspace(axes);
    }
  }
}
