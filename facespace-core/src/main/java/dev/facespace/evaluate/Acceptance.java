package dev.facespace.evaluate;

import dev.facespace.recipe.Recipe;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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
    Map<Boolean, List<Decision>> strangers =
        attempts.stream()
            .collect(Collectors.partitioningBy(one -> one.score().kind() == Roc.Kind.STRANGER));
    Rate genuine =
        Rate.of(
            strangers.getOrDefault(false, List.of()),
            one -> one.passed() && one.score().kind() == Roc.Kind.RIGHT);
    Rate falsely = Rate.of(strangers.getOrDefault(true, List.of()), Decision::passed);
    List<Roc.Score> scores = attempts.stream().map(Decision::score).toList();
    return new Acceptance(recipe, new Roc.Passed(genuine, falsely), scores);
  }

  /** What other thresholds would have let pass. */
  public Roc roc() {
    return new Roc(scores);
  }
}
