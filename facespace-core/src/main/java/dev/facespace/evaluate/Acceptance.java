package dev.facespace.evaluate;

import dev.facespace.recipe.Recipe;
import java.util.List;

/**
 * How well a recipe tells known people from strangers, or same from different.
 *
 * @param verdicts what the product's own verdicts let pass, at the rate that was asked for
 * @param scores every attempt's score
 */
public record Acceptance(Recipe recipe, Roc.Passed verdicts, List<Roc.Score> scores) {
  /** Below every real score: for a picture with no face, which no threshold passes. */
  static final double NO_SCORE = -2;

  /** One attempt, and whether the product's own verdict let it pass. */
  record Decision(Roc.Score score, boolean passed) {}

  static Acceptance of(Recipe recipe, List<Decision> attempts) {
    Roc.Passed verdicts = Roc.Passed.of(attempts, one -> one.score().kind(), Decision::passed);
    return new Acceptance(recipe, verdicts, attempts.stream().map(Decision::score).toList());
  }

  /** What other thresholds would have let pass. */
  public Roc roc() {
    return new Roc(scores);
  }
}
