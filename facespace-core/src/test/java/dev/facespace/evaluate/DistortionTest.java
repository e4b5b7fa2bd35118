package dev.facespace.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.facespace.image.Image;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DistortionTest {
  private static final Image SQUARE = Image.grey(2, 2, new byte[] {10, 20, 30, 40});

  private static byte[] after(String distortion, Image picture) {
    return Distortion.parse(distortion).apply(picture).pixels();
  }

  @Test
  void movesGoTheStatedWay() {
    assertThat(after("shift=-0.5", SQUARE)).containsOnly(40);
    assertThat(after("turn=90", SQUARE)).containsExactly(30, 10, 40, 20);
    assertThat(after("scale=2", Image.grey(2, 1, new byte[] {0, 80}))).containsExactly(20, 60);
  }

  @Test
  void relightingDarkensTowardTheRight() {
    assertThat(after("relight=4", Image.rgb(2, 1, new byte[] {80, 40, 8, 80, 40, 8})))
        .containsExactly(40, 20, 4, 10, 5, 1);
  }

  @Test
  void occlusionHidesItsShareInTheSamePlaceEachTime() {
    byte[] lit = new byte[20 * 40];
    Arrays.fill(lit, (byte) 99);
    byte[] pixels = after("occlude=0.25", Image.grey(20, 40, lit));
    assertThat(IntStream.range(0, pixels.length).filter(i -> pixels[i] == 0)).hasSize(200);
    assertThat(after("occlude=0.25", Image.grey(20, 40, lit))).isEqualTo(pixels);
  }

  @Test
  void textSurvivesTheRoundTrip() {
    assertThat(Distortion.parse(" Turn = 10.0")).hasToString("turn=10");
    assertThat(Distortion.parse("shift=0.05")).hasToString("shift=0.05");
  }

  @Test
  void badTextSaysWhatIsLegal() {
    for (String text : List.of("", "blur=1", "shift", "shift=much", "turn=NaN")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Distortion.parse(text))
          .withMessageContaining("[shift, scale, turn, occlude, relight]");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Distortion.parse("occlude=20"))
        .withMessageContaining("from 0 to 1");
  }
}
