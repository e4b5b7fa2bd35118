package dev.facespace.evaluate;

import java.util.ArrayList;
import java.util.List;

/**
 * A ROC curve from trials that had no strangers. Each picture also plays a stranger, by its best
 * score among the other people. A space that was fitted with its person flatters this a little.
 */
public final class Absences {
  private Absences() {}

  public static Roc roc(Outcome outcome) {
    List<Roc.Score> scores = new ArrayList<>();
    for (Trial trial : outcome.trials()) {
      Roc.Kind kind = trial.isRightWithin(1) ? Roc.Kind.RIGHT : Roc.Kind.WRONG;
      trial.candidates().stream()
          .findFirst()
          .ifPresent(best -> scores.add(new Roc.Score(best.score(), kind, trial.fold())));
      trial.candidates().stream()
          .filter(other -> !other.name().equals(trial.photo().name()))
          .findFirst()
          .ifPresent(o -> scores.add(new Roc.Score(o.score(), Roc.Kind.STRANGER, trial.fold())));
    }
    return new Roc(scores);
  }
}
