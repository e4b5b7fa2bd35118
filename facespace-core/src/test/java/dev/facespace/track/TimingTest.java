package dev.facespace.track;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimingTest {
  @ParameterizedTest
  @CsvSource({"1, 10", "10, 100", "12.5, 100", "25, 100", "29.97, 100", "240, 100"})
  void trackingTakesTenFramesASecondAtMost(double rate, int picked) {
    Pace pace = Pace.ofTracking();

    assertThat(IntStream.range(0, (int) (10 * rate)).filter(i -> pace.picks(i / rate)).count())
        .isBetween(picked - 1L, picked + 1L);
  }

  @Test
  void anExpressionChangesOnlyWhenTwoReadingsAgree() {
    ExpressionTimeline moods = new ExpressionTimeline();
    String[] readings = {"calm", "calm", "smile", "calm", "smile", "smile", "calm"};
    for (int i = 0; i < readings.length; i++) {
      moods.add(readings[i], i + 0.5);
    }

    assertThat(moods.between(0, 7))
        .containsExactly(
            new Visit.Expression("calm", 0, 4.5), new Visit.Expression("smile", 4.5, 7));
  }
}
