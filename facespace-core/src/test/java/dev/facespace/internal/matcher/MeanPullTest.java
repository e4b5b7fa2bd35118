package dev.facespace.internal.matcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import org.junit.jupiter.api.Test;

class MeanPullTest {
  private static final Matrix LINE = Matrix.of(new float[][] {{0}, {4}, {14}});
  private static final Labels LABELS = Labels.sorted(new int[] {0, 0, 7});

  @Test
  void enrolledRowsMoveTowardTheirMeanAndProbesStay() {
    MeanPull halfway = new MeanPull(0.5, 0);
    assertThat(halfway.enrolled(LINE, LABELS)).isEqualTo(Matrix.of(new float[][] {{1}, {3}, {14}}));
    assertThat(halfway.probes(LINE)).isEqualTo(LINE);
  }

  @Test
  void aFullHandicapGivesBackTheScatterThatWasRemoved() {
    MeanPull whole = new MeanPull(1, 1);
    Matrix enrolled = whole.enrolled(LINE, LABELS);
    assertThat(enrolled).isEqualTo(Matrix.of(new float[][] {{2, 2}, {2, 2}, {14, 0}}));
    float[] atTheMean = whole.probes(Matrix.of(new float[][] {{2}})).row(0);
    assertThat(Distance.EUCLIDEAN.between(atTheMean, enrolled.row(0))).isEqualTo(2);
  }
}
