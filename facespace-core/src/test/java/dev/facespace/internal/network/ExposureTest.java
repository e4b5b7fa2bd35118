package dev.facespace.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.image.Image;
import org.junit.jupiter.api.Test;

class ExposureTest {
  private static Image row(int shadow, int highlight) {
    return Image.grey(3, 1, new byte[] {(byte) shadow, (byte) shadow, (byte) highlight});
  }

  @Test
  void aWellLitFaceStaysAsItIs() {
    assertThat(Exposure.lifted(row(120, 200)).pixels()).containsExactly(120, 120, 200);
  }

  @Test
  void aDimFaceIsScaledUp() {
    assertThat(Exposure.lifted(row(30, 40)).pixels()).containsExactly(120, 120, 160);
  }

  @Test
  void deepShadowsRiseWhileHighlightsStay() {
    assertThat(Exposure.lifted(row(20, 200)).pixels()).containsExactly(90, 90, 200);
  }

  @Test
  void blackStaysBlack() {
    assertThat(Exposure.lifted(row(0, 0)).pixels()).containsOnly(0);
  }
}
