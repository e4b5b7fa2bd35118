package dev.facespace.internal.cli;

import dev.facespace.recipe.Query;
import picocli.CommandLine.Option;

/** The {@code --false-accept-rate} option. */
public final class RateOption {
  @Option(
      names = "--false-accept-rate",
      paramLabel = "R",
      description = "The share of strangers who may get a name. Default: 0.01.")
  private double rate = Query.DEFAULT.falseAcceptRate();

  public Query query() {
    return Query.DEFAULT.withFalseAcceptRate(rate);
  }
}
