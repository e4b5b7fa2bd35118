package dev.facespace.evaluate;

import dev.facespace.data.Labelled;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which pictures train and which are tested, once or fold by fold.
 *
 * @param photos all the pictures
 * @param folds the fold in which each is tested, or {@link #NEVER} if it only trains
 */
public record Split(List<Labelled> photos, List<Integer> folds) {
  static final int NEVER = -1;

  /** Trains on one list and tests on another. */
  public static Split given(List<Labelled> training, List<Labelled> test) {
    List<Integer> folds = new ArrayList<>(Collections.nCopies(training.size(), NEVER));
    folds.addAll(Collections.nCopies(test.size(), 0));
    return new Split(Stream.concat(training.stream(), test.stream()).toList(), List.copyOf(folds));
  }

  /** Tests every picture once, by cross-validation. */
  public static Split of(List<Labelled> photos, Folds folds) {
    return new Split(List.copyOf(photos), Arrays.stream(folds.assign(photos)).boxed().toList());
  }

  boolean isTested(int photo) {
    return folds.get(photo) != NEVER;
  }

  /** The folds that have pictures to test. */
  List<Integer> testedFolds() {
    return folds.stream().filter(fold -> fold != NEVER).distinct().sorted().toList();
  }
}
