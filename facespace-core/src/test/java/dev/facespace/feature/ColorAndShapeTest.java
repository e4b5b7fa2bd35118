package dev.facespace.feature;

import static dev.facespace.feature.Drawings.apart;
import static dev.facespace.feature.Drawings.draw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.image.Image;
import org.junit.jupiter.api.Test;

class ColorAndShapeTest {
  private static final ColorHistogram COLORS = ColorHistogram.of(2, Grid.WHOLE);
  private static final ShapeContext SHAPE = ShapeContext.of(400, Grid.WHOLE);

  /** A white letter L on black. */
  private static Image letter(double shift, double scale, double degrees) {
    double cos = Math.cos(Math.toRadians(degrees));
    double sin = Math.sin(Math.toRadians(degrees));
    return draw(
        128,
        (x, y) -> {
          double u = ((x - shift) * cos + y * sin) / scale;
          double v = (y * cos - (x - shift) * sin) / scale;
          return Math.abs(u) < 16 && Math.abs(v) < 26 && (u < -4 || v > 14) ? 255 : 0;
        });
  }

  @Test
  void aColorsValueIsTheRootOfItsShare() {
    Image threeRedOneBlue = Image.rgb(2, 2, new byte[] {-1, 0, 0, -1, 0, 0, -1, 0, 0, 0, 0, -1});
    assertThat(COLORS.extract(threeRedOneBlue)).containsExactly(0, 127, 0, 0, 221, 0, 0, 0);
  }

  @Test
  void colorsIgnoreShiftsTurnsAndResolution() {
    assertThat(apart(COLORS, letter(0, 1, 0), letter(20, 1, 90))).isZero();
    assertThat(apart(COLORS, draw(8, (x, y) -> 999 * x), draw(80, (x, y) -> 999 * x))).isZero();
    assertThat(apart(COLORS, letter(0, 1, 0), letter(0, 2, 0))).isGreaterThan(30);
  }

  @Test
  void shapeContextsIgnoreShiftsScaleAndTurns() {
    Image letter = letter(0, 1, 0);
    double toDisc = apart(SHAPE, letter, draw(128, (x, y) -> Math.hypot(x, y) < 25 ? 255 : 0));
    assertThat(apart(SHAPE, letter, letter(20, 1, 0))).isZero();
    assertThat(apart(SHAPE, letter, letter(0, 1.6, 0))).isLessThan(toDisc / 4);
    assertThat(apart(SHAPE, letter, letter(0, 1, 35))).isLessThan(toDisc / 4);
  }

  @Test
  void onlyFoldedShapeContextsIgnoreAMirror() {
    Image letter = letter(0, 1, 0);
    assertThat(apart(ShapeContext.of(400, Grid.WHOLE.folded()), letter, letter.mirrored()))
        .isLessThan(apart(SHAPE, letter, letter.mirrored()) / 4);
  }
}
