package dev.facespace.recipe;

import dev.facespace.internal.Require;

/**
 * How to answer.
 *
 * @param top how many candidates to list
 * @param falseAcceptRate the share of strangers who may get any name; 1 turns off both rejection
 *     tests
 */
public record Query(int top, double falseAcceptRate) {
  /** Three candidates, and a name for one stranger in a hundred. */
  public static final Query DEFAULT = new Query(3, 0.01);

  public Query {
    Require.atLeast("top", top, 1);
    if (!(falseAcceptRate > 0 && falseAcceptRate <= 1)) {
      throw new IllegalArgumentException(
          "The false-accept rate is %s, but must be above 0 and at most 1: 0.01 means 1%%."
              .formatted(falseAcceptRate));
    }
  }

  public Query withTop(int count) {
    return new Query(count, falseAcceptRate);
  }

  public Query withFalseAcceptRate(double rate) {
    return new Query(top, rate);
  }
}
