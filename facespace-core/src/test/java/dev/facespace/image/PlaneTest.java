package dev.facespace.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class PlaneTest {
  private static final Plane SIX = Plane.of(3, 2, new float[] {1, 2, 3, 4, 5, 6});

  @Test
  void correlationKeepsTheWindowsInside() {
    Plane sums = SIX.correlated(Plane.of(2, 2, new float[] {1, 0, 0, 10}));
    assertThat(sums.values()).containsExactly(new float[] {51, 62}, within(1e-3f));
  }

  @Test
  void aBlurredImpulseIsTheGaussian() {
    float[] impulse = new float[21 * 21];
    impulse[220] = 1;
    assertThat(Plane.of(21, 21, impulse).blurred(2).values()[220])
        .isCloseTo((float) (1 / (8 * Math.PI)), within(1e-4f));
  }

  @Test
  void shrinkingAveragesAndShowingClips() {
    assertThat(SIX.resize(new Size(1, 1)).values()[0]).isCloseTo(3.5f, within(1e-5f));
    assertThat(TestPictures.levels(SIX.toImage(2, 5))).containsExactly(0, 0, 85, 170, 255, 255);
  }
}
