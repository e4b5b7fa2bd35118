package dev.facespace.evaluate;

import dev.facespace.recipe.Recipe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How one recipe did on all the test pictures. A picture with no face counts as wrong.
 *
 * @param change what was done to the test pictures, or ""
 */
public record Outcome(Recipe recipe, String change, List<Trial> trials) {
  /** How often one person was taken for another. */
  public record Confusion(String name, String takenFor, long count) {}

  /** The pictures whose best candidate is right. */
  public Rate accuracy() {
    return rank(1);
  }

  /** The pictures whose right name is among the first so many candidates. */
  public Rate rank(int within) {
    return Rate.of(trials, trial -> trial.isRightWithin(within));
  }

  /** The pictures that could not be read, or showed no face. */
  public long missed() {
    return trials.stream().filter(trial -> trial.candidates().isEmpty()).count();
  }

  /** The trials whose picture was also trained on, which flatters the accuracy. */
  public List<Trial> twins() {
    return trials.stream().filter(trial -> trial.twin().isPresent()).toList();
  }

  /** The wrong first answers, commonest first. */
  public List<Confusion> confusions() {
    return trials.stream()
        .filter(trial -> !trial.candidates().isEmpty() && !trial.isRightWithin(1))
        .map(trial -> List.of(trial.photo().name(), trial.candidates().get(0).name()))
        .collect(Collectors.groupingBy(names -> names, Collectors.counting()))
        .entrySet()
        .stream()
        .map(pair -> new Confusion(pair.getKey().get(0), pair.getKey().get(1), pair.getValue()))
        .sorted(
            Comparator.comparingLong((Confusion one) -> -one.count())
                .thenComparing(Confusion::name)
                .thenComparing(Confusion::takenFor))
        .toList();
  }

  /**
   * A ROC curve although there were no strangers: each picture also counts as an impostor, by its
   * best score among the other people. A space that was fitted with its person flatters this a
   * little.
   */
  public Roc roc() {
    List<Roc.Score> scores = new ArrayList<>();
    for (Trial trial : trials) {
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
