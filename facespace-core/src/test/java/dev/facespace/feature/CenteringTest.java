package dev.facespace.feature;

import static dev.facespace.feature.Drawings.apart;
import static dev.facespace.feature.Drawings.draw;
import static dev.facespace.feature.Drawings.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class CenteringTest {
  private static final Centering CENTERING = Centering.standard();
  private static final FeatureExtractor PLAIN = Pixels.of(new Size(64, 64));
  private static final FeatureExtractor CENTERED = FeatureExtractor.chain(CENTERING, PLAIN);

  /** A bright disc with a dark spot on its right. */
  private static Image head(double middle, double radius) {
    return draw(
        64,
        (x, y) -> {
          boolean inside = Math.hypot(x - middle, y) < radius;
          boolean spot = Math.hypot(x - middle - radius / 2, y) < radius / 3;
          return inside && !spot ? 200 : 40;
        });
  }

  @Test
  void undoesAShift() {
    Image head = head(0, 10);
    for (Image moved : List.of(head(-8, 10), head(8, 10))) {
      assertThat(apart(CENTERED, head, moved)).isLessThan(apart(PLAIN, head, moved) / 2);
    }
  }

  @Test
  void bringsANarrowBarAndAWideOneToTheSameWidth() {
    assertThat(centeredArea(8)).isCloseTo(centeredArea(16), withinPercentage(2));
  }

  private static double centeredArea(double halfWidth) {
    Image bar = draw(64, (x, y) -> Math.abs(x) < halfWidth ? 255 : 0);
    return Arrays.stream(Drawings.doubles(CENTERED.extract(bar))).sum() / 255;
  }

  @Test
  void keepsLeftAndRightApart() {
    Image head = head(0, 10);
    assertThat(apart(CENTERED, head, head.mirrored()))
        .isGreaterThan(apart(PLAIN, head, head.mirrored()));
  }

  @Test
  void keepsAllOfASubjectThatFillsThePicture() {
    Image sides = draw(64, (x, y) -> Math.abs(x) > 24 ? 200 : 40);
    assertThat(CENTERING.apply(sides).pixels()).isEqualTo(sides.pixels());
  }

  @Test
  void anyPictureKeepsItsSize() {
    for (Image picture :
        List.of(
            draw(64, (x, y) -> 0),
            draw(64, (x, y) -> x < -31 ? 255 : 0),
            noise(1).resize(new Size(1, 1)),
            noise(1).resize(new Size(1, 90)).toRgb())) {
      assertThat(CENTERING.apply(picture).size()).isEqualTo(picture.size());
    }
  }
}
