package dev.facespace.recipe;

import java.util.EnumSet;
import java.util.Set;

/** The {@code subspaces} recipe. */
final class SubspacesMethod extends LocalMethod {
  SubspacesMethod(Settings settings) {
    super(settings);
  }

  @Override
  public Set<Option> options() {
    return EnumSet.of(Option.COMPONENTS, Option.VARIANCE, Option.PROBABILISTIC);
  }

  @Override
  public Matching matching() {
    return new LeastError(
        SubspaceLearner.pca(settings, 0.9).reducer(), settings.has(Option.PROBABILISTIC));
  }
}
