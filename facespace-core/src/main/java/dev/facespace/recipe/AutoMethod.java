package dev.facespace.recipe;

import java.util.EnumSet;
import java.util.Set;

/** The {@code auto} recipe. */
final class AutoMethod extends LocalMethod {
  AutoMethod(Settings settings) {
    super(settings);
  }

  @Override
  public Set<Option> options() {
    // The user's own network is settings.network().
    return EnumSet.of(Option.NEIGHBORS, Option.EMBEDDING);
  }
}
