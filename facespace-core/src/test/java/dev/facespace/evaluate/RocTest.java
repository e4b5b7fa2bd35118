package dev.facespace.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The figures for papers, on scores that can be counted by hand. */
class RocTest {
  private static Roc.Score same(double value, int fold) {
    return new Roc.Score(value, Roc.Kind.RIGHT, fold);
  }

  private static Roc.Score different(double value, int fold) {
    return new Roc.Score(value, Roc.Kind.STRANGER, fold);
  }

  private static final Roc ROC =
      new Roc(
          List.of(
              same(9, 0),
              same(8, 0),
              different(1, 0),
              different(2, 0),
              same(7, 1),
              same(3, 1),
              different(3, 1),
              different(4, 1)));

  @Test
  void theAreaCountsATieAsHalf() {
    assertThat(ROC.area()).isEqualTo(14.5 / 16);
  }

  @Test
  void aRateThatTheStrangersCannotShowHasNoFigure() {
    assertThat(ROC.trueAcceptRate(0.25)).hasValue(0.75);
    assertThat(ROC.trueAcceptRate(0.5)).hasValue(1);
    assertThat(ROC.trueAcceptRate(0.2)).isEmpty();
  }

  @Test
  void eachFoldIsJudgedByTheOthersThreshold() {
    assertThat(ROC.folds()).containsExactly(new Rate(4, 4), new Rate(3, 4));
    assertThat(ROC.meanAccuracy()).isEqualTo(0.875);
    assertThat(ROC.standardError()).isEqualTo(0.125);
  }
}
